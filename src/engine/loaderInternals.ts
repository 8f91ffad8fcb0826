import type { Material } from "@babylonjs/core/Materials/material.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

/**
 * Has the glTF loader make a `PBRMaterial`, even under `useOpenPBR`, whose shader takes no shadows. The public
 * `createMaterial` offers no choice, and importing the class would cost a megabyte.
 */
export function createPbrMaterial(loader: GLTFLoader, name: string, drawMode: number): Material | null {
  const pbr = loader._pbrMaterialImpls.get("pbr");
  return pbr ? loader["_createDefaultMaterial"](name, drawMode, pbr) : null;
}

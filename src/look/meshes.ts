import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** The materials that do the drawing: those inside a MultiMaterial, or the material itself. */
export const partsOf = (material: Material | null): Material[] =>
  ((material as MultiMaterial | null)?.subMaterials ?? [material]).filter((part) => !!part);

/** Whether the mesh is a skybox, a photo dome or the ground of Babylon's default environment. */
export function isBackdrop({ infiniteDistance, material }: AbstractMesh): boolean {
  const kind = material?.getClassName();
  return (
    infiniteDistance ||
    kind === "SkyMaterial" ||
    kind === "BackgroundMaterial" ||
    (material as StandardMaterial | null)?.reflectionTexture?.coordinatesMode === Texture.SKYBOX_MODE
  );
}

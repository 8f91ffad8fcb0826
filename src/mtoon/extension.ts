import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import type { IGLTFLoaderExtension } from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtension.js";
import type { IMaterial } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import { createPbrMaterial } from "../engine/loaderInternals.js";
import { OutlineRenderer } from "../outline/outlineRenderer.js";
import { outlineParameters, type OutlineValues } from "../outline/parameters.js";
import { ToonMaterialPlugin } from "../shading/toonMaterialPlugin.js";
import { loadMaps, type Maps } from "./maps.js";
import type { MToon } from "./mtoon.js";
import { outlineOf, shadingOf } from "./options.js";
import { readFile } from "./readFile.js";
import { MTOON_1 } from "./readMToon1.js";
import { alphaIndexOf, setSurface } from "./surface.js";

// A model shows without any of these. Registering their names would displace a loader that handles them.
const VRM_EXTENSION = /^VRM(C_|$)/;

/** Gives one file's MToon materials their shading, and their meshes their lines. */
export class MToonExtension implements IGLTFLoaderExtension {
  readonly name = MTOON_1;
  // Before KHR_materials_unlit and glTF's other material extensions, which are only MToon's fallback.
  readonly order = 150;
  enabled = true;
  private readonly mtoons: Map<IMaterial, MToon>;
  private readonly meshSettings = new Map<Material | null, { line: OutlineValues | false; alphaIndex: number }>();
  private readonly observer: IObserver;

  constructor(private readonly loader: GLTFLoader) {
    const { gltf } = loader;
    gltf.extensionsRequired &&= gltf.extensionsRequired.filter((name) => !VRM_EXTENSION.test(name));
    this.mtoons = readFile(gltf);
    // MToon ignores vertex colours. Left unloaded, they stay out of saved scenes too, which forget `useVertexColors`.
    for (const { material = -1, attributes } of gltf.meshes?.flatMap((mesh) => mesh.primitives) ?? []) {
      if (gltf.materials && this.mtoons.has(gltf.materials[material])) delete attributes.COLOR_0;
    }
    this.observer = loader.parent.onMeshLoadedObservable.add((mesh) => this.dress(mesh));
  }

  createMaterial(_context: string, source: IMaterial, drawMode: number): Material | null {
    if (!this.mtoons.has(source)) return null;
    return createPbrMaterial(this.loader, source.name || `material${source.index}`, drawMode);
  }

  // All but the images is in place before the next frame, so that a look on the scene finds the material authored.
  loadMaterialPropertiesAsync(context: string, source: IMaterial, material: Material): Promise<void> | null {
    const mtoon = this.mtoons.get(source);
    // Another extension may have made a material of its own kind.
    if (!mtoon || material.getClassName() !== "PBRMaterial") return null;
    const { maps, loaded } = loadMaps(this.loader, context, material.name, mtoon);
    this.apply(material as PBRMaterial, mtoon, maps);
    return loaded.then((isWhole) => {
      if (isWhole || material.getScene().isDisposed) return;
      this.apply(material as PBRMaterial, mtoon, maps);
      for (const mesh of material.getBindedMeshes()) this.dress(mesh);
    });
  }

  dispose(): void {
    this.observer.remove();
  }

  private apply(material: PBRMaterial, mtoon: MToon, maps: Maps): void {
    setSurface(material, mtoon, maps);
    const outline = outlineOf(mtoon, maps);
    const line = outline && outlineParameters.read(outline, "");
    this.meshSettings.set(material, { line, alphaIndex: alphaIndexOf(mtoon) });
    if (mtoon.isUnlit) return;

    const { useExactSrgbConversions } = material.getScene().getEngine();
    const plugin = new ToonMaterialPlugin(material, shadingOf(mtoon, maps, useExactSrgbConversions));
    plugin.isAuthored = true;
    const { shade, shift, matcap, rim, outlineWidth, uvMask } = maps;
    plugin.own([shade, shift, matcap, rim, outlineWidth, uvMask].filter((map) => !!map));
  }

  private dress(mesh: AbstractMesh): void {
    const settings = this.meshSettings.get(mesh.material);
    // An instance takes all of this from its source.
    if (!settings || mesh.isAnInstance || mesh.getScene().isDisposed) return;
    // Draco loads its colours regardless.
    mesh.useVertexColors = false;
    mesh.alphaIndex = settings.alphaIndex;
    if (settings.line) OutlineRenderer.for(mesh.getScene()).addMesh(mesh, settings.line);
  }
}

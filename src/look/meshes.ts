import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

/** The mesh whose material this one is drawn with: an instance's source, or the mesh itself. */
export const sourceOf = (mesh: AbstractMesh): Mesh => (mesh as InstancedMesh).sourceMesh ?? mesh;

/** The meshes that take this one's place at a distance. */
export const levelsOf = (mesh: AbstractMesh): Mesh[] =>
  sourceOf(mesh)
    .getLODLevels()
    .flatMap((level) => level.mesh ?? []);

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

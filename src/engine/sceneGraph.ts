import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The mesh whose material this one is drawn with: an instance's source, or the mesh itself. */
export const sourceOf = (mesh: AbstractMesh): Mesh => (mesh as InstancedMesh).sourceMesh ?? mesh;

/** The meshes that take this one's place at a distance. */
export const levelsOf = (mesh: AbstractMesh): Mesh[] =>
  (sourceOf(mesh).getLODLevels?.() ?? []).flatMap((level) => level.mesh ?? []);

/** The mesh that this one is a level of detail of. The public `isBlocked` says only that there is one. */
export const masterOf = (mesh: AbstractMesh): AbstractMesh | null => mesh._masterMesh;

/** `scene.defaultMaterial`, which throws in a bundle that has left StandardMaterial out. */
export const defaultMaterialOf = (scene: Scene): Material | null =>
  scene._hasDefaultMaterial ? scene.defaultMaterial : null;

/** Compares without making the default material, as reading `scene.defaultMaterial` would. */
export const isDefaultMaterial = (material: Material): boolean => material === material.getScene()["_defaultMaterial"];

/** A material keeps no flag. Disposal takes it from its scene, its container and its meshes. */
export const isMaterialDisposed = (material: Material): boolean =>
  material._indexInSceneMaterialArray === -1 &&
  !material._parentContainer &&
  !material.getScene().multiMaterials.includes(material as MultiMaterial) &&
  material.getBindedMeshes().length === 0;

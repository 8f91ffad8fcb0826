import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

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

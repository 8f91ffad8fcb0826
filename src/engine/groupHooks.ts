import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { _InstancesBatch, Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { ISceneComponent } from "@babylonjs/core/sceneComponent.js";

/** Which instances of a mesh one draw covered. Babylon reuses the object for the next draw. */
export type InstanceBatch = _InstancesBatch;

/** Where a mesh keeps the matrices of the instances that it last drew. */
export type InstanceStorage = InstanceBatch["parent"];

/** Returns the function that puts back on the GPU what a storage holds now. In WebGL, all passes share one. */
export function saveMatrices(storage: InstanceStorage): () => void {
  const saved = storage.instancesData.slice();
  return () => storage.instancesBuffer?.updateDirectly(saved, 0, saved.length / 16);
}

export type DrawListener = (mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect | null) => void;

/**
 * Calls `listener` after each submesh is drawn with its own material, and returns the function that stops it.
 * No public observable gives the level of detail, the visible instances and the effect of a draw.
 */
export function afterEachDraw(scene: Scene, listener: DrawListener): () => void {
  const given = scene._afterRenderingMeshStage;
  const { registerStep, clear } = given;
  // A stage only poses as an array, which makes Babylon's loop over it slow for each step of each mesh.
  const stage = Array.isArray(given)
    ? given
    : Object.assign([...scene._afterRenderingMeshStage], { registerStep, clear });
  scene._afterRenderingMeshStage = stage;
  // Last, so that the prepass has put its attachments back.
  const step = { index: Infinity, component: {} as ISceneComponent, action: listener };
  stage.push(step);
  return () => {
    if (stage.includes(step)) stage.splice(stage.indexOf(step), 1);
  };
}

/** The transparent submeshes that a group will draw, in no order. The group has no public list. */
export function transparentSubMeshesOf(group: RenderingGroup): SubMesh[] {
  const { data, length } = group._transparentSubMeshes;
  return data.slice(0, length);
}

/** The instances that a submesh is about to be drawn with, which Babylon works out only inside `render`. */
export function comingBatchOf(subMesh: SubMesh): InstanceBatch {
  return subMesh.getRenderingMesh()._getInstancesRenderList(subMesh._id, !!subMesh.getReplacementMesh());
}

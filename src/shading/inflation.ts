import type { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { ShadowDepthWrapper } from "@babylonjs/core/Materials/shadowDepthWrapper.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { thinMatricesOf } from "../engine/meshInternals.js";

type Corners = readonly [minimum: Vector3, maximum: Vector3];

const distances = new WeakMap<Material, number>();
const wrappers = new WeakMap<Material, ShadowDepthWrapper>();
const grownBounds = new WeakMap<BoundingInfo, { margin: number; before: Corners; after: Corners }>();
const watchedScenes = new WeakMap<Scene, { inflated: Set<Material>; stop(): void }>();

// The bounds of a mesh with thin instances hold them all, and each scales the distance with it.
function largestInstanceScale(mesh: AbstractMesh): number {
  if (!mesh.hasThinInstances) return 1;
  const matrices = thinMatricesOf(mesh as Mesh).matrixData ?? [];
  let largest = 0;
  for (let at = 0; at < matrices.length; at += 4) {
    if (at % 16 < 12) largest = Math.max(largest, Math.hypot(matrices[at], matrices[at + 1], matrices[at + 2]));
  }
  return largest;
}

function grow(bounds: BoundingInfo, margin: number, mesh: AbstractMesh): void {
  const { minimum, maximum } = bounds;
  let grown = grownBounds.get(bounds);
  // Bounds that were refreshed since have lost their margin.
  if (grown && !(minimum.equals(grown.after[0]) && maximum.equals(grown.after[1]))) grown = undefined;
  if (margin === (grown?.margin ?? 0)) return;
  const before = grown?.before ?? [minimum.clone(), maximum.clone()];
  const reach = margin * largestInstanceScale(mesh);
  const after: Corners = [
    before[0].subtractFromFloats(reach, reach, reach),
    before[1].subtractFromFloats(-reach, -reach, -reach),
  ];
  bounds.reConstruct(...after, mesh.getWorldMatrix());
  grownBounds.set(bounds, { margin, before, after });
}

function growBounds(scene: Scene): void {
  for (const mesh of scene.meshes) {
    if (!mesh.subMeshes) continue;
    let widest = 0;
    for (const part of mesh.subMeshes) {
      const margin = Math.abs(distances.get(part.getMaterial(false)!) ?? 0);
      if (!part.IsGlobal && part.getBoundingInfo()) grow(part.getBoundingInfo(), margin, mesh);
      widest = Math.max(widest, margin);
    }
    grow(mesh.getBoundingInfo(), widest, mesh);
  }
}

// Meshes come, go and change material at any time, so their bounds are checked each frame while anything is inflated.
function followWithBounds(material: Material, isInflated: boolean): void {
  const scene = material.getScene();
  let watch = watchedScenes.get(scene);
  if (!watch) {
    const observer = scene.onBeforeActiveMeshesEvaluationObservable.add(() => growBounds(scene));
    watchedScenes.set(scene, (watch = { inflated: new Set(), stop: () => observer.remove() }));
  }
  watch.inflated[isInflated ? "add" : "delete"](material);
  if (watch.inflated.size === 0) {
    growBounds(scene);
    watch.stop();
    watchedScenes.delete(scene);
  }
}

// A wrapper draws shadow maps with the material's own vertex shader. One that the user set already does.
function followWithShadows(material: Material, isInflated: boolean): void {
  const wrapper = wrappers.get(material);
  if (isInflated && !material.shadowDepthWrapper) {
    // Standalone, so that a caster that the camera has never seen casts too.
    material.shadowDepthWrapper = new ShadowDepthWrapper(material, material.getScene(), { standalone: true });
    wrappers.set(material, material.shadowDepthWrapper);
  } else if (!isInflated && wrapper) {
    if (material.shadowDepthWrapper === wrapper) material.shadowDepthWrapper = null;
    wrapper.dispose();
    wrappers.delete(material);
  }
}

/** Makes cast shadows and culling follow a material that moves its surface by `distance`. Zero undoes it. */
export function followInflation(material: Material, distance: number): void {
  if (distance === (distances.get(material) ?? 0)) return;
  distances.set(material, distance);
  followWithShadows(material, distance !== 0);
  followWithBounds(material, distance !== 0);
}

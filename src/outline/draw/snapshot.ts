import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { drawnMaterialOf } from "../../engine/meshInternals.js";
import { asModelMember } from "./modelSize.js";
import { isStencilled, type View } from "./view.js";

/** Bits for what a pass, a material and a mesh add to a stroke, beyond the effect. Negative if that is unusual. */
export function stateOf(mesh: Mesh, material: Material, view: View): number {
  if (material.disableColorWrite || material.zOffset < 0 || material.disableDepthWrite || isStencilled(material))
    return -1;
  return (
    view.state |
    (material.backFaceCulling ? 2 : 0) |
    (material.cullBackFaces ? 4 : 0) |
    (asModelMember(mesh) === null ? 0 : 8) |
    ((material.sideOrientation ?? mesh.sideOrientation) << 4) |
    ((mesh.overrideRenderingFillMode ?? material.fillMode) << 6)
  );
}

/**
 * What one draw of a submesh was like, as far as that bears on a plain line. It is compared between Babylon's draws,
 * where the cost is in cache misses, so it is small and flat.
 */
export class Snapshot {
  private subMesh: SubMesh | null = null;
  private effect: Effect | null = null;
  private material: Material | null = null;
  private geometry: Geometry | null = null;
  private state = 0;
  private indexStart = 0;
  private indexCount = 0;

  take(mesh: Mesh, subMesh: SubMesh, effect: Effect, view: View): void {
    this.subMesh = subMesh;
    this.effect = effect;
    this.material = drawnMaterialOf(mesh);
    this.geometry = mesh.geometry;
    this.state = stateOf(mesh, this.material!, view);
    this.indexStart = subMesh.indexStart;
    this.indexCount = subMesh.indexCount;
  }

  matches(mesh: Mesh, subMesh: SubMesh, effect: Effect | null, view: View): boolean {
    return (
      subMesh === this.subMesh &&
      effect === this.effect &&
      drawnMaterialOf(mesh) === this.material &&
      stateOf(mesh, this.material!, view) === this.state &&
      mesh.geometry === this.geometry &&
      subMesh.indexStart === this.indexStart &&
      subMesh.indexCount === this.indexCount
    );
  }

  clear(): void {
    this.subMesh = this.effect = this.material = this.geometry = null;
  }
}

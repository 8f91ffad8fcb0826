import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Part } from "../store/part.js";
import type { StoredHull } from "../store/storedHull.js";
import type { DrawnMesh } from "./drawnMesh.js";
import { Stroke } from "./stroke.js";
import { isStencilled, type View } from "./view.js";

const meshStateOf = (mesh: Mesh): number => mesh.sideOrientation + 2 * (mesh.overrideRenderingFillMode ?? -1);

/** A number that changes with whatever a pass and a material add to a stroke, beyond the effect. Negative if unusual. */
export function stateOf(material: Material, view: View): number {
  if (material.disableColorWrite || material.zOffset < 0 || material.disableDepthWrite || isStencilled(material))
    return -1;
  const sides = (material.backFaceCulling ? 1 : 0) + (material.cullBackFaces ? 2 : 0);
  return view.state | sides | ((material.sideOrientation ?? 2) << 3) | (material.fillMode << 5);
}

const recentCopies = new WeakMap<StoredHull, Stroke>();

/** Meshes that are inked alike share one copy, which then stays in the cache. */
function lastingCopyOf(stroke: Stroke): Stroke {
  const recent = recentCopies.get(stroke.stored);
  if (recent?.isLike(stroke)) return recent;
  const copy = Object.assign(new Stroke(), stroke);
  if (!stroke.skinned) recentCopies.set(stroke.stored, copy);
  return copy;
}

/**
 * A plain stroke, kept with what its submesh was like when it was decided, so that later frames need only compare.
 * That runs between Babylon's draws, where every line of code and data is a cache miss, so it is small and flat.
 */
export class Routine {
  /** Null once the routine has been dropped. */
  subMesh: SubMesh | null;
  stroke: Stroke;
  /** The routine that was drawn next last time. Frames are alike, so this saves looking it up. */
  next: Routine | null = null;
  private effect: Effect;
  private material: Material;
  private geometry: Geometry | null;
  private readonly state: number;
  private readonly meshState: number;
  private readonly indexStart: number;
  private readonly indexCount: number;
  /** Set where the hull also depends on a rig or on other submeshes. */
  private part: Part | null;

  constructor(stroke: Stroke, { subMesh, effect, material, mesh, part }: DrawnMesh, state: number) {
    this.subMesh = subMesh;
    this.stroke = lastingCopyOf(stroke);
    this.effect = effect;
    this.material = material;
    this.geometry = mesh.geometry;
    this.state = state;
    this.meshState = meshStateOf(mesh);
    this.indexStart = subMesh.indexStart;
    this.indexCount = subMesh.indexCount;
    this.part = stroke.skinned || mesh.subMeshes.length > 1 ? part : null;
  }

  /** Whether nothing has changed that bears on the line of a submesh that has just been drawn. */
  holds(mesh: Mesh, subMesh: SubMesh, effect: Effect, material: Material, state: number): boolean {
    return (
      subMesh === this.subMesh &&
      effect === this.effect &&
      material === this.material &&
      state === this.state &&
      mesh.geometry === this.geometry &&
      meshStateOf(mesh) === this.meshState &&
      subMesh.indexStart === this.indexStart &&
      subMesh.indexCount === this.indexCount
    );
  }

  /** The rest of `holds`, for a mesh with a rig or several submeshes. */
  isHullCurrent(mesh: Mesh, view: View): boolean {
    const { part } = this;
    return part === null || (part.fits(mesh, this.material) && !part.shape.hasWindow(view.stamp));
  }

  drop(): void {
    // Another routine may still have this one as its next.
    this.subMesh = this.stroke = this.next = this.effect = this.material = this.geometry = this.part = null!;
  }
}

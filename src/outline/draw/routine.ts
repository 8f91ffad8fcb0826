import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { drawnMaterialOf } from "../../engine/meshInternals.js";
import type { Part } from "../store/part.js";
import type { StoredHull } from "../store/storedHull.js";
import type { DrawnMesh } from "./drawnMesh.js";
import { Snapshot } from "./snapshot.js";
import type { Stroke } from "./stroke.js";
import type { View } from "./view.js";

const recentCopies = new WeakMap<StoredHull, Stroke>();

/** A plain stroke, kept with what its draw was like when it was decided, so that later frames need only compare. */
export class Routine {
  /** Counts the routines that have been dropped, for whoever has copied from one. */
  static drops = 0;
  /** Null once the routine has been dropped. */
  stroke: Stroke | null;
  /** The routine that was drawn next last time. Frames are alike, so this saves looking it up. */
  next: Routine | null = null;
  /** Set where the hull also depends on a rig or on other submeshes, which a snapshot does not cover. */
  part: Part | null;
  private readonly snapshot = new Snapshot();

  constructor(stroke: Stroke, { mesh, subMesh, effect, part }: DrawnMesh, view: View) {
    this.stroke = stroke.lastingCopy(recentCopies.get(stroke.stored));
    // A skinned stroke names its mesh, which the hull must not keep alive.
    if (!stroke.skinned) recentCopies.set(stroke.stored, this.stroke);
    this.part = stroke.skinned || mesh.subMeshes.length > 1 ? part : null;
    this.snapshot.take(mesh, subMesh, effect, view);
  }

  /** Whether nothing has changed that bears on the line of a submesh that has just been drawn. */
  holds(mesh: Mesh, subMesh: SubMesh, effect: Effect, view: View): boolean {
    const { part } = this;
    return (
      this.snapshot.matches(mesh, subMesh, effect, view) &&
      (part === null || (part.fits(mesh, drawnMaterialOf(mesh)) && !part.shape.hasWindow(view.stamp)))
    );
  }

  drop(): void {
    Routine.drops++;
    // Another routine may still have this one as its next.
    this.stroke = this.next = this.part = null;
    this.snapshot.clear();
  }
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { QuadList } from "../store/quadList.js";
import type { Routine } from "./routine.js";
import type { Stroke } from "./stroke.js";

// Babylon's update flags start at -1. These share their field, so that one comparison tells a still line.
/** The seat has no matrix yet. */
export const UNSET = -2;
/** Its matrix has no flag, and is compared by value. */
export const UNFLAGGED = -3;
/** Its line depends on more than its matrix, and is fitted in every frame. */
export const ALWAYS_CHANGED = -4;

/** One place in the order of a roster, and the line that last had it. */
export class Seat {
  routine: Routine | null = null;
  /** Of the world matrix that the roster has a copy of. */
  updateFlag = UNSET;
  member: AbstractMesh | null = null;
  stroke!: Stroke;
  /** Whether the line has changed since it took the seat. The records of all such lie together, for small uploads. */
  hasChanged = false;
  address = 0;
  list: QuadList | null = null;
  variant = 0;
  /** Holds the stroke of a line that has no routine. */
  spare: Stroke | null = null;

  vacate(): void {
    this.routine = this.stroke = this.spare = this.member = this.list = null!;
  }
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { QuadList } from "../store/quadList.js";
import type { Routine } from "./routine.js";
import type { Stroke } from "./stroke.js";

/** One place in the order of a roster, and the line that last had it. */
export class Seat {
  routine: Routine | null = null;
  member: AbstractMesh | null = null;
  stroke!: Stroke;
  /** Whether the line has changed since it took the seat. The records of all such lie together, for small uploads. */
  hasChanged = false;
  address = 0;
  list: QuadList | null = null;
  variant = 0;

  vacate(): void {
    this.routine = this.stroke = this.member = this.list = null!;
  }
}

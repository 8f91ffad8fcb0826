import { InstanceSummary } from "./instanceSummary.js";
import type { Stroke } from "./stroke.js";
import { THIN } from "./variant.js";

/** Many instances with one line, inked as thin instances are: from the matrices that Babylon has just uploaded. */
export class Crowd extends InstanceSummary {
  /** The matrices are new in every frame, so to know how far off the nearest is would save nothing. */
  protected override readonly horizon = 2;
  /** The centre and half-sizes of a box round them all. */
  private readonly box = new Float64Array(6);

  /** Whether the vertex shader can do all that the `Pen` would for each instance. It cannot choose a level. */
  static suits({ isPlain, skinned, stored }: Stroke): boolean {
    return isPlain && !skinned && !stored.isDense;
  }

  /** Turns the stroke of one instance into that of them all. */
  gather(stroke: Stroke, matrices: Float32Array, count: number): void {
    const { box } = this;
    this.read(matrices, count);
    const reach = this.reachOf(stroke.box);
    for (let axis = 0; axis < 3; axis++) {
      let least = Infinity;
      let most = -Infinity;
      for (let at = 12 + axis; at < 16 * count; at += 16) {
        if (matrices[at] < least) least = matrices[at];
        if (matrices[at] > most) most = matrices[at];
      }
      box[axis] = (most + least) / 2;
      box[axis + 3] = (most - least) / 2 + reach;
    }
    stroke.thin = this;
    stroke.box = box;
    stroke.variant |= THIN;
  }

  /** Lets go of the last mesh's matrices. */
  clear(): void {
    this.matrices = null!;
  }
}

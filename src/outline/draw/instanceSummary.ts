import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { areMirrored } from "./affine.js";
import type { Placement } from "./placement.js";
import type { View } from "./view.js";

/** What the CPU needs to know of instances that the vertex shader places from the mesh's own buffer. */
export class InstanceSummary {
  hasUpright = false;
  hasMirrored = false;
  largestScale = 0;
  protected count = -1;
  /** How far to look for the nearest instance, in distances at which it would hold the eye. */
  protected readonly horizon: number = Infinity;
  protected matrices!: Float32Array;
  /** Where the eye was in the matrices' space when it was last looked for, and how far from the nearest instance. */
  private readonly eye = new Vector3();
  private clearance = 0;
  private readonly toMesh = new Matrix();

  /** Whether the eye may be inside an instance's box. It looks again only once the eye can have reached one. */
  mayHoldEye({ rows, scale }: Placement, box: Float64Array, view: View): boolean {
    const { eye, toMesh, matrices: m } = this;
    // The rows go in as they are, so the inverse has the eye in its last column.
    const { 3: x, 7: y, 11: z } = Matrix.FromArrayToRef(rows, 0, toMesh).invert().m;
    const margin = Math.max(view.nearPlane, view.nearReach) / scale;
    if (this.clearance - Math.hypot(x - eye.x, y - eye.y, z - eye.z) > margin) return false;
    const place = eye.set(x, y, z).asArray();
    const mostReach = this.reachOf(box);
    let clearance = this.horizon * margin;
    for (let at = 0; at < 16 * this.count && clearance > margin; at += 16) {
      // Most are too far off to be the nearest, whichever way they are turned.
      const beyond = clearance + mostReach;
      if (Math.abs(x - m[at + 12]) > beyond || Math.abs(z - m[at + 14]) > beyond) continue;
      let gap = 0;
      for (let axis = 0, i = at; axis < 3; axis++, i++) {
        const centre = m[i] * box[0] + m[i + 4] * box[1] + m[i + 8] * box[2] + m[i + 12];
        const reach = Math.abs(m[i]) * box[3] + Math.abs(m[i + 4]) * box[4] + Math.abs(m[i + 8]) * box[5];
        gap = Math.max(gap, Math.abs(place[axis] - centre) - reach);
      }
      if (gap < clearance) clearance = gap;
    }
    this.clearance = clearance;
    return clearance <= margin;
  }

  protected read(m: Float32Array, count: number): void {
    this.matrices = m;
    this.count = count;
    this.clearance = 0;
    let mirrored = 0;
    let squaredScale = 0;
    for (let at = 0; at < 16 * count; at += 16) {
      // prettier-ignore
      const xx = m[at], xy = m[at + 1], xz = m[at + 2],
        yx = m[at + 4], yy = m[at + 5], yz = m[at + 6],
        zx = m[at + 8], zy = m[at + 9], zz = m[at + 10];
      if (areMirrored(xx, xy, xz, yx, yy, yz, zx, zy, zz)) mirrored++;
      const squared = Math.max(xx * xx + xy * xy + xz * xz, yx * yx + yy * yy + yz * yz, zx * zx + zy * zy + zz * zz);
      if (squared > squaredScale) squaredScale = squared;
    }
    this.hasMirrored = mirrored > 0;
    this.hasUpright = mirrored < count;
    this.largestScale = Math.sqrt(squaredScale);
  }

  /** The furthest that an instance's box can reach from its origin. */
  protected reachOf(box: Float64Array): number {
    return this.largestScale * box.reduce((sum, extent) => sum + Math.abs(extent), 0);
  }
}

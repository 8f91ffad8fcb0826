import type { Buffer } from "@babylonjs/core/Buffers/buffer.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { thinMatricesOf } from "../../engine/meshInternals.js";
import { observeCalls } from "../../engine/observeCalls.js";
import { isMirroredAt } from "./affine.js";
import type { Placement } from "./placement.js";
import type { View } from "./view.js";

/** What the matrices of a mesh's thin instances have in common. They are read again only when they change. */
export class ThinSummary {
  hasUpright = false;
  hasMirrored = false;
  largestScale = 0;
  private buffer: Buffer | null = null;
  private count = -1;
  private matrices!: Float32Array;
  /** Where the eye was in the mesh's space when it was last looked for, and how far from the nearest instance. */
  private readonly eye = new Vector3();
  private clearance = 0;
  private readonly toMesh = new Matrix();
  private stopObserving?: () => void;

  update(mesh: Mesh): this {
    const { matrixData, matrixBuffer } = thinMatricesOf(mesh);
    if (matrixBuffer !== this.buffer) {
      this.dispose();
      this.buffer = matrixBuffer;
      if (matrixBuffer) this.stopObserving = observeCalls(matrixBuffer, "updateDirectly", () => (this.count = -1));
    }
    if (this.count !== mesh.thinInstanceCount)
      this.read(matrixData ?? new Float32Array(), (this.count = mesh.thinInstanceCount));
    return this;
  }

  /** Whether the eye may be inside an instance's box. It looks again only once the eye can have reached one. */
  mayHoldEye({ rows, scale }: Placement, box: Float64Array, view: View): boolean {
    const { eye, toMesh, matrices: m } = this;
    // The rows go in as they are, so the inverse has the eye in its last column.
    const { 3: x, 7: y, 11: z } = Matrix.FromArrayToRef(rows, 0, toMesh).invert().m;
    const margin = Math.max(view.nearPlane, view.nearReach) / scale;
    if (this.clearance - Math.hypot(x - eye.x, y - eye.y, z - eye.z) > margin) return false;
    const place = eye.set(x, y, z).asArray();
    let clearance = Infinity;
    for (let at = 0; at < 16 * this.count && clearance > margin; at += 16) {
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

  dispose(): void {
    this.stopObserving?.();
    this.count = -1;
  }

  private read(m: Float32Array, count: number): void {
    this.matrices = m;
    this.clearance = 0;
    let mirrored = 0;
    let squaredScale = 0;
    for (let at = 0; at < 16 * count; at += 16) {
      if (isMirroredAt(m, at)) mirrored++;
      for (let row = at; row < at + 12; row += 4) {
        const squared = m[row] * m[row] + m[row + 1] * m[row + 1] + m[row + 2] * m[row + 2];
        if (squared > squaredScale) squaredScale = squared;
      }
    }
    this.hasMirrored = mirrored > 0;
    this.hasUpright = mirrored < count;
    this.largestScale = Math.sqrt(squaredScale);
  }
}

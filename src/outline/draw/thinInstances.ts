import type { Buffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { thinMatricesOf } from "../../engine/meshInternals.js";
import { observeCalls } from "../../engine/observeCalls.js";
import { isMirroredAt } from "./placement.js";

/** What the matrices of a mesh's thin instances have in common. They are read again only when they change. */
export class ThinSummary {
  hasUpright = false;
  hasMirrored = false;
  largestScale = 0;
  private buffer: Buffer | null = null;
  private count = -1;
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

  dispose(): void {
    this.stopObserving?.();
    this.count = -1;
  }

  private read(m: Float32Array, count: number): void {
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

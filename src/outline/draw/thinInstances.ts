import type { Buffer } from "@babylonjs/core/Buffers/buffer.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { thinMatricesOf } from "../../engine/meshInternals.js";
import { observeCalls } from "../../engine/observeCalls.js";
import { InstanceSummary } from "./instanceSummary.js";

/** The summary of a mesh's thin instances, whose matrices are read again only when they change. */
export class ThinSummary extends InstanceSummary {
  private buffer: Buffer | null = null;
  private stopObserving?: () => void;

  update(mesh: Mesh): this {
    const { matrixData, matrixBuffer } = thinMatricesOf(mesh);
    if (matrixBuffer !== this.buffer) {
      this.dispose();
      this.buffer = matrixBuffer;
      if (matrixBuffer) this.stopObserving = observeCalls(matrixBuffer, "updateDirectly", () => (this.count = -1));
    }
    if (this.count !== mesh.thinInstanceCount) this.read(matrixData ?? new Float32Array(), mesh.thinInstanceCount);
    return this;
  }

  dispose(): void {
    this.stopObserving?.();
    this.count = -1;
  }
}

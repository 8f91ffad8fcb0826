import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { DataTexture, MOST_TEXELS } from "./dataTexture.js";

/** A run of texels in the heap. */
export interface Block {
  readonly address: number;
  readonly length: number;
}

export class HeapFullError extends Error {}

/** Runs something that stores in the heap. If that is full, it says so once, and the line is left out. */
export function unlessFull<T>(store: () => T): T | null {
  try {
    return store();
  } catch (error) {
    if (!(error instanceof HeapFullError)) throw error;
    Logger.Error(`babylon-toon: A mesh gets no outline: ${error.message}.`, 1);
    return null;
  }
}

/** One texture that holds the hulls of a whole scene, so that a single draw can reach any of them. */
export class Heap {
  texture: DataTexture;
  /** What hulls take on the GPU, here and in their index buffers. */
  bytes = 0;
  /** Counts the blocks that have been freed, for whoever keeps addresses. */
  frees = 0;
  private end = 0;
  private gaps: Block[] = [];
  private freed: Block[] = [];

  constructor(readonly engine: AbstractEngine) {
    this.texture = new DataTexture(engine);
  }

  store(texels: Float32Array): Block {
    const length = texels.length / 4;
    const gapIndex = this.gaps.findIndex((gap) => gap.length >= length);
    const block = { address: gapIndex < 0 ? this.end : this.gaps[gapIndex].address, length };
    if (gapIndex >= 0) {
      this.gaps[gapIndex] = { address: block.address + length, length: this.gaps[gapIndex].length - length };
    } else if (this.end + length > MOST_TEXELS) {
      throw new HeapFullError(`the scene's hulls fill their ${Math.round((MOST_TEXELS * 16) / 2 ** 20)} MiB`);
    } else {
      this.texture.reserve((this.end += length));
    }
    this.bytes += 16 * length;
    this.rewrite(block, texels);
    return block;
  }

  rewrite({ address, length }: Block, texels: Float32Array): void {
    this.texture.data.set(texels, 4 * address);
    if (length > 0) this.texture.markChanged(address, address + length);
  }

  /** The block is reused only after `collect`, since WebGPU may hold draws that read it. */
  free(block: Block): void {
    this.bytes -= 16 * block.length;
    this.freed.push(block);
    this.frees++;
  }

  collect(): void {
    if (this.freed.length === 0) return;
    const gaps: Block[] = [];
    for (const block of [...this.gaps, ...this.freed].sort((a, b) => a.address - b.address)) {
      const last = gaps.at(-1);
      if (last && last.address + last.length === block.address) {
        gaps[gaps.length - 1] = { address: last.address, length: last.length + block.length };
      } else if (block.length > 0) {
        gaps.push(block);
      }
    }
    const last = gaps.at(-1);
    if (last && last.address + last.length === this.end) this.end = gaps.pop()!.address;
    this.gaps = gaps;
    this.freed = [];
    if (this.end === 0) {
      this.texture.releaseTexture();
      this.texture = new DataTexture(this.engine);
    }
  }
}

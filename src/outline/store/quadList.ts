import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import { releaseBuffer } from "../../engine/rawDrawing.js";
import type { Quads } from "../hull/quads.js";
import { type Block, type Heap, unlessFull } from "./heap.js";

/** A quad's two triangles, by its corners. */
const QUAD_CORNERS = [0, 1, 2, 1, 0, 3];

/**
 * Indices for the hull faces in `numbers`, which name vertices below `firstCorner`, and then for `quadCount` quads
 * that the shader looks up, whose corners are numbered from `firstCorner`.
 */
export function quadIndices(numbers: Float32Array, firstCorner: number, quadCount: number): Uint16Array | Uint32Array {
  const IndexArray = firstCorner + 4 * quadCount < 0xffff ? Uint16Array : Uint32Array;
  const indices = new IndexArray(1.5 * numbers.length + 6 * quadCount);
  let at = 0;
  for (let quad = 0; quad < numbers.length; quad += 4) {
    const cornerCount = numbers[quad + 3] === numbers[quad] ? 3 : 6;
    for (let i = 0; i < cornerCount; i++) indices[at++] = numbers[quad + QUAD_CORNERS[i]] - 1;
  }
  for (let i = 0; i < 6 * quadCount; i++) indices[at++] = firstCorner + 4 * Math.floor(i / 6) + QUAD_CORNERS[i % 6];
  return indices.subarray(0, at);
}

/** The form of a list for a draw of its own, which shares vertices between faces. */
export interface IndexedQuads {
  readonly indices: DataBuffer;
  readonly indexCount: number;
  readonly bytes: number;
  readonly fins: Block;
}

/** The quads of one way to ink one patch. Each of its two forms goes to the GPU when a draw first needs it. */
export class QuadList {
  readonly count: number;
  readonly faceCount: number;
  readonly essentialCount: number;
  /** Scratch space for the draw that is being put together. */
  uses = 0;
  nextEntry = 0;
  /** The address of the pooled form, or -1 while it is not on the GPU. */
  pooled = -1;
  indexed: IndexedQuads | null = null;
  private readonly numbers: Float32Array;

  /** @param vertices The address of the vertices that the quads name. */
  constructor(
    private readonly heap: Heap,
    quads: Quads,
    readonly vertices: number,
    readonly vertexCount: number,
  ) {
    this.numbers = quads.numbers;
    this.count = quads.numbers.length / 4;
    this.faceCount = quads.faceCount;
    this.essentialCount = quads.essentialCount;
  }

  /** Whether one of the two forms is on the GPU, after putting it there if there is room. */
  load(isPooled: boolean): boolean {
    return (isPooled ? this.pooled >= 0 : !!this.indexed) || !!unlessFull(this.store.bind(this, isPooled));
  }

  dispose(): void {
    const { heap, indexed } = this;
    if (this.pooled >= 0) heap.free({ address: this.pooled, length: this.count });
    if (indexed) {
      heap.free(indexed.fins);
      heap.bytes -= indexed.bytes;
      releaseBuffer(heap.engine, indexed.indices);
    }
    this.pooled = -1;
    this.indexed = null;
  }

  private store(isPooled: boolean): true {
    const { heap, numbers, faceCount } = this;
    if (isPooled) {
      this.pooled = heap.store(numbers).address;
    } else {
      const fins = heap.store(numbers.subarray(4 * faceCount));
      const indices = quadIndices(numbers.subarray(0, 4 * faceCount), this.vertexCount, fins.length);
      const bytes = indices.byteLength;
      this.indexed = { fins, indices: heap.engine.createIndexBuffer(indices), indexCount: indices.length, bytes };
      heap.bytes += bytes;
    }
    return true;
  }
}

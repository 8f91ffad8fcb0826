import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import { releaseBuffer } from "../../engine/rawDrawing.js";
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
  /** Scratch space for the draw that is being put together. */
  uses = 0;
  nextEntry = 0;
  private pooledForm: Block | null = null;
  private indexedForm: IndexedQuads | null = null;

  /** @param vertices The block that the quads' numbers point into. */
  constructor(
    private readonly heap: Heap,
    private readonly numbers: Float32Array,
    readonly faceCount: number,
    readonly vertices: Block,
    readonly vertexCount: number,
  ) {
    this.count = numbers.length / 4;
  }

  /** Whether one of the two forms is on the GPU, after putting it there if there is room. */
  load(isPooled: boolean): boolean {
    return !!((isPooled ? this.pooledForm : this.indexedForm) ?? this.loadNow(isPooled));
  }

  get pooled(): Block {
    return (this.pooledForm ??= this.heap.store(this.numbers));
  }

  get indexed(): IndexedQuads {
    if (!this.indexedForm) {
      const fins = this.heap.store(this.numbers.subarray(4 * this.faceCount));
      const indices = quadIndices(this.numbers.subarray(0, 4 * this.faceCount), this.vertexCount, fins.length);
      this.indexedForm = {
        fins,
        indices: this.heap.engine.createIndexBuffer(indices),
        indexCount: indices.length,
        bytes: indices.byteLength,
      };
      this.heap.bytes += indices.byteLength;
    }
    return this.indexedForm;
  }

  dispose(): void {
    if (this.pooledForm) this.heap.free(this.pooledForm);
    if (this.indexedForm) {
      this.heap.free(this.indexedForm.fins);
      this.heap.bytes -= this.indexedForm.bytes;
      releaseBuffer(this.heap.engine, this.indexedForm.indices);
    }
    this.pooledForm = this.indexedForm = null;
  }

  private loadNow(isPooled: boolean): object | null {
    return unlessFull(() => (isPooled ? this.pooled : this.indexed));
  }
}

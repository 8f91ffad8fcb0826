import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { writeTexels } from "../../engine/rawDrawing.js";
import { ROW_TEXELS } from "../shaders/layout.js";

/** Addresses travel as floats, which count exactly up to 2^24. */
export const MOST_TEXELS = ROW_TEXELS * 8192;

const NEAREST = 1;
const FLOAT = 1;

/** A growing array of four-float texels that vertex shaders read by address. */
export class DataTexture {
  data = new Float32Array(4 * ROW_TEXELS);
  private texture: RawTexture | null = null;
  private changedRows = new Uint8Array(1);
  private firstChanged = Infinity;
  private lastChanged = -1;

  constructor(private readonly engine: AbstractEngine) {}

  /** Makes room for addresses below `end`. That may replace `data`. */
  reserve(end: number): void {
    if (4 * end <= this.data.length) return;
    const rows = Math.ceil(Math.min(MOST_TEXELS, end * 1.25) / ROW_TEXELS);
    const data = new Float32Array(4 * ROW_TEXELS * rows);
    data.set(this.data);
    this.data = data;
    this.changedRows = new Uint8Array(rows);
    this.releaseTexture();
  }

  markChanged(start: number, end: number): void {
    const first = Math.floor(start / ROW_TEXELS);
    const last = Math.floor((end - 1) / ROW_TEXELS);
    this.changedRows.fill(1, first, last + 1);
    this.firstChanged = Math.min(this.firstChanged, first);
    this.lastChanged = Math.max(this.lastChanged, last);
  }

  /** The texture, with every change sent to it. */
  upload(): RawTexture {
    const { data, changedRows, engine } = this;
    if (!this.texture) {
      const rows = changedRows.length;
      this.texture = RawTexture.CreateRGBATexture(data, ROW_TEXELS, rows, engine, false, false, NEAREST, FLOAT);
      changedRows.fill(0);
    }
    for (let row = this.firstChanged; row <= this.lastChanged; row++) {
      const first = row;
      while (changedRows[row]) changedRows[row++] = 0;
      if (row === first) continue;
      const rows = data.subarray(4 * ROW_TEXELS * first, 4 * ROW_TEXELS * row);
      writeTexels(engine, this.texture, rows, first, ROW_TEXELS, row - first);
    }
    this.firstChanged = Infinity;
    this.lastChanged = -1;
    return this.texture;
  }

  /** Frees the GPU's copy. The next upload makes it again. */
  releaseTexture(): void {
    this.texture?.dispose();
    this.texture = null;
  }
}

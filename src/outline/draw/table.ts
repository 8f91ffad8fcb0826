import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { DataTexture } from "../store/dataTexture.js";

/** The texels that are written anew for every frame: records, entries, bones and morph lists. */
export class Table {
  readonly texture: DataTexture;
  /** Address 0 stays free, to stand for "none". */
  private end = 1;
  private uploadedEnd = 1;
  private generation = 0;
  private readonly poses = new WeakMap<Float32Array, { generation: number; address: number }>();

  constructor(engine: AbstractEngine) {
    this.texture = new DataTexture(engine);
  }

  clear(): void {
    this.end = this.uploadedEnd = 1;
    this.generation++;
  }

  /** Returns the address of `count` more texels. Read `texture.data` afterwards, as this may replace it. */
  append(count: number): number {
    this.texture.reserve((this.end += count));
    return this.end - count;
  }

  write(address: number, x: number, y: number, z: number, w: number): void {
    const { data } = this.texture;
    data[4 * address] = x;
    data[4 * address + 1] = y;
    data[4 * address + 2] = z;
    data[4 * address + 3] = w;
  }

  /** The address of a skeleton's matrices, which are copied once however many meshes it moves. */
  bones(matrices: Float32Array): number {
    let pose = this.poses.get(matrices);
    if (!pose) this.poses.set(matrices, (pose = { generation: -1, address: 0 }));
    if (pose.generation !== this.generation) {
      pose.generation = this.generation;
      pose.address = this.append(matrices.length / 4);
      this.texture.data.set(matrices, 4 * pose.address);
    }
    return pose.address;
  }

  /** Sends what has been appended since the last upload. */
  upload(): RawTexture {
    if (this.end > this.uploadedEnd) this.texture.markChanged(this.uploadedEnd, this.end);
    this.uploadedEnd = this.end;
    return this.texture.upload();
  }
}

import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { DataTexture } from "../store/dataTexture.js";

interface Pose {
  address: number;
  /** The turn of the table in which it was last copied. */
  turn: number;
}

/** The texels that place lines in a pass: records, entries, bones and morph lists. */
export class Table {
  readonly texture: DataTexture;
  /** Address 0 stays free, to stand for "none". */
  private end = 1;
  private changedFrom = 1;
  private changedTo = 1;
  private turn = 0;
  private clearedAt = 0;
  private readonly poses = new WeakMap<Float32Array, Pose>();

  constructor(engine: AbstractEngine) {
    this.texture = new DataTexture(engine);
  }

  clear(): void {
    this.end = this.changedFrom = this.changedTo = 1;
    this.clearedAt = ++this.turn;
  }

  /** Starts a turn in which everything keeps its address. */
  reopen(): void {
    this.turn++;
  }

  /** Returns the address of `count` more texels. Read `texture.data` afterwards, as this may replace it. */
  append(count: number): number {
    const address = this.end;
    this.texture.reserve((this.end += count));
    this.touch(address, count);
    return address;
  }

  /** Has texels sent again with the next upload. */
  touch(address: number, count: number): void {
    if (address < this.changedFrom) this.changedFrom = address;
    if (address + count > this.changedTo) this.changedTo = address + count;
  }

  write(address: number, x: number, y: number, z: number, w: number): void {
    const { data } = this.texture;
    data[4 * address] = x;
    data[4 * address + 1] = y;
    data[4 * address + 2] = z;
    data[4 * address + 3] = w;
  }

  /** The address of a skeleton's matrices, which are copied once a turn however many meshes it moves. */
  bones(matrices: Float32Array): number {
    let pose = this.poses.get(matrices);
    if (!pose) this.poses.set(matrices, (pose = { address: 0, turn: -1 }));
    if (pose.turn !== this.turn) {
      if (pose.turn < this.clearedAt) pose.address = this.append(matrices.length / 4);
      pose.turn = this.turn;
      this.texture.data.set(matrices, 4 * pose.address);
      this.touch(pose.address, matrices.length / 4);
    }
    return pose.address;
  }

  /** Sends what has changed since the last upload. */
  upload(): RawTexture {
    if (this.changedTo > this.changedFrom) this.texture.markChanged(this.changedFrom, this.changedTo);
    this.changedFrom = this.end;
    this.changedTo = 0;
    return this.texture.upload();
  }
}

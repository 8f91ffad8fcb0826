import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { unlessFull } from "../store/heap.js";
import type { HullStore } from "../store/hullStore.js";
import type { QuadList } from "../store/quadList.js";
import { copyMatrix, isSameMatrix } from "./affine.js";
import { asModelMember } from "./modelSize.js";
import { type Pen, recordLength } from "./pen.js";
import { poseBox } from "./placement.js";
import { InkQueue } from "./queue.js";
import type { Routine } from "./routine.js";
import { Seat } from "./seat.js";
import { Snapshot } from "./snapshot.js";
import type { Stroke } from "./stroke.js";
import { Table } from "./table.js";
import type { View } from "./view.js";

// Babylon's update flags start at -1. These stand in for one, so that a single comparison tells a still line.
/** The place has no matrix yet. */
const UNSET = -2;
/** Its matrix has no flag, and is compared by value. */
const UNFLAGGED = -3;
/** Its line depends on more than its matrix, and is fitted in every frame. */
const ALWAYS_CHANGED = -4;

/**
 * The plain lines of one pass in the order that they were drawn, kept on the GPU from frame to frame. While the
 * order stays, only the records of what has moved in the view are written again, and the draws are reused.
 */
export class Roster {
  readonly queue: InkQueue;
  /** Whether it still takes lines in this pass. */
  isOpen = false;
  private readonly table: Table;
  private count = 0;
  private lastCount = 0;
  private readonly seats = [new Seat()];
  // Apart from the seats, as a line that stands still reads nothing else.
  private readonly snapshots = [new Snapshot()];
  private readonly updateFlags = [UNSET];
  private matrices = new Float64Array(16);
  /** The places that must be fitted again in this pass. */
  private readonly moved: number[] = [];
  private movedCount = 0;
  private isReordered = true;
  private hadLevels = false;
  private frees = 0;

  constructor(
    private readonly store: HullStore,
    private readonly pen: Pen,
    private readonly view: View,
  ) {
    this.table = new Table(store.heap.engine);
    this.queue = new InkQueue(this.table);
  }

  /** The draw that had the next place in the last frame, if nothing else decided its line. */
  get nextSnapshot(): Snapshot {
    return this.snapshots[this.count];
  }

  /** The routine of the line that was added last. */
  get latest(): Routine | null {
    return this.count > 0 ? this.seats[this.count - 1].routine : null;
  }

  begin(): void {
    this.count = this.movedCount = 0;
    this.isOpen = true;
  }

  /** Adds the line that the next place already has. */
  stay(mesh: Mesh): void {
    const world = mesh.worldMatrixFromCache;
    if (this.updateFlags[this.count] !== world.updateFlag) this.move(world.asArray(), 0, world.updateFlag);
    this.count++;
  }

  addRoutine(routine: Routine, mesh: Mesh, subMesh: SubMesh, effect: Effect): void {
    if (this.seats[this.count].routine !== routine) {
      this.reseat(routine, routine.stroke!, asModelMember(mesh));
      if (!routine.part) this.nextSnapshot.take(mesh, subMesh, effect, this.view);
    }
    this.stay(mesh);
  }

  /**
   * Adds a line that is decided anew in each frame. The stroke is copied.
   * @param at Where its world matrix starts in `matrices`.
   */
  addStroke(stroke: Stroke, member: AbstractMesh | null, matrices: ArrayLike<number>, at: number): void {
    const { count, seats } = this;
    const seat = seats[count];
    const isLike = seat.routine === null && seat.stroke?.isLike(stroke);
    if (!isLike || seat.member !== member)
      this.reseat(null, isLike ? seat.stroke : stroke.lastingCopy(seats[count - 1]?.stroke), member);
    if (this.updateFlags[count] !== UNFLAGGED || !isSameMatrix(matrices, at, this.matrices, 16 * count))
      this.move(matrices, at, UNFLAGGED);
    this.count++;
  }

  /** Brings the queue up to date with what has been added. */
  end(): void {
    this.isOpen = false;
    const { isReady, heap } = this.store;
    // A hull may have gained a level, or lost what it had on the GPU.
    const hasSameHulls = this.hadLevels && isReady && this.frees === heap.frees;
    const isAlike = hasSameHulls && !this.isReordered && this.count === this.lastCount;
    if (!isAlike || !this.refit()) unlessFull(() => this.layOut());
    this.frees = heap.frees;
    this.hadLevels = this.store.isReady;
  }

  /** Lets go of the meshes and hulls. */
  forget(): void {
    this.count = 0;
    this.layOut();
  }

  unload(): void {
    this.table.texture.releaseTexture();
  }

  private reseat(routine: Routine | null, stroke: Stroke, member: AbstractMesh | null): void {
    const seat = this.seats[this.count];
    this.isReordered ||= seat.stroke !== stroke;
    seat.routine = routine;
    seat.stroke = stroke;
    seat.member = member;
    this.updateFlags[this.count] = UNSET;
    this.nextSnapshot.clear();
    if (this.count + 1 === this.seats.length) this.grow();
  }

  /** Keeps a place free. Objects that are made together lie together in memory. */
  private grow(): void {
    const { seats, snapshots, updateFlags, matrices } = this;
    const length = 2 * seats.length;
    while (seats.length < length) seats.push(new Seat());
    while (snapshots.length < length) snapshots.push(new Snapshot());
    while (updateFlags.length < length) updateFlags.push(UNSET);
    this.matrices = new Float64Array(16 * length);
    this.matrices.set(matrices);
  }

  private move(matrices: ArrayLike<number>, at: number, updateFlag: number): void {
    const { count } = this;
    const seat = this.seats[count];
    const hasChanged = this.updateFlags[count] !== UNSET;
    if (hasChanged && !seat.hasChanged) this.isReordered = true;
    seat.hasChanged = hasChanged;
    copyMatrix(matrices, at, this.matrices, 16 * count);
    this.updateFlags[count] = updateFlag;
    this.moved[this.movedCount++] = count;
  }

  /** Returns false, part-way, if a line needs other quads than it had. */
  private refit(): boolean {
    const { hasMoved } = this.view;
    this.table.reopen();
    for (let i = 0; i < (hasMoved ? this.count : this.movedCount); i++) {
      const place = hasMoved ? i : this.moved[i];
      const seat = this.seats[place];
      if (this.fit(seat, place) !== seat.list || this.pen.variant !== seat.variant) return false;
    }
    return true;
  }

  private layOut(): void {
    const { table, queue, count, seats } = this;
    for (let place = count; place < this.lastCount; place++) {
      seats[place].vacate();
      this.snapshots[place].clear();
    }
    this.lastCount = count;
    table.clear();
    queue.clear();
    this.assignAddresses(false);
    this.assignAddresses(true);
    for (let place = 0; place < count; place++) {
      const seat = seats[place];
      seat.list = this.fit(seat, place);
      seat.variant = this.pen.variant;
      if (seat.list?.count) queue.add(seat.list, seat.address, seat.variant, null);
    }
    queue.seal();
    this.isReordered = false;
  }

  private assignAddresses(hasChanged: boolean): void {
    for (let place = 0; place < this.count; place++) {
      const seat = this.seats[place];
      if (seat.hasChanged === hasChanged) seat.address = this.table.append(recordLength(seat.stroke.flags));
    }
  }

  /** Writes a line's record, and returns the quads that it needs. */
  private fit(seat: Seat, place: number): QuadList | null {
    const { pen, table } = this;
    const { stroke, address } = seat;
    const { skinned } = stroke;
    if (skinned) {
      const bones = skinned.skeleton?.getTransformMatrices(skinned);
      if (!bones) return null;
      stroke.bones = table.bones(bones);
      poseBox(stroke.stored, bones, stroke.box);
    }
    pen.fit(stroke, seat.member, this.matrices, 16 * place);
    if (skinned || pen.needsCompany) this.updateFlags[place] = ALWAYS_CHANGED;
    pen.write(stroke, table, address);
    table.touch(address, recordLength(stroke.flags));
    return pen.listOf(stroke);
  }
}

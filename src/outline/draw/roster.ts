import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { unlessFull } from "../store/heap.js";
import type { HullStore } from "../store/hullStore.js";
import type { QuadList } from "../store/quadList.js";
import { asModelMember } from "./modelSize.js";
import { type Pen, recordLength } from "./pen.js";
import { copyMatrix, poseBox } from "./placement.js";
import { InkQueue } from "./queue.js";
import type { Routine } from "./routine.js";
import { ALWAYS_CHANGED, Seat, UNFLAGGED, UNSET } from "./seat.js";
import { Stroke } from "./stroke.js";
import { Table } from "./table.js";
import type { View } from "./view.js";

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

  /** The routine that had the next place in the last frame. */
  get expected(): Routine | null {
    return this.seats[this.count].routine;
  }

  /** The routine of the line that was added last. */
  get latest(): Routine | null {
    return this.count > 0 ? this.seats[this.count - 1].routine : null;
  }

  begin(): void {
    this.count = this.movedCount = 0;
    this.isOpen = true;
  }

  addRoutine(routine: Routine, mesh: Mesh): void {
    const seat = this.seats[this.count];
    const world = mesh.worldMatrixFromCache;
    const member = asModelMember(mesh);
    if (seat.routine !== routine || seat.member !== member) this.reseat(seat, routine, routine.stroke, member);
    if (seat.updateFlag !== world.updateFlag) this.move(seat, world.asArray(), world.updateFlag);
    this.count++;
  }

  /** Adds a line that is decided anew in each frame. The stroke is copied. */
  addStroke(stroke: Stroke, member: AbstractMesh | null, matrix: Float64Array): void {
    const { count, matrices } = this;
    const seat = this.seats[count];
    if (!seat.spare?.isLike(stroke)) {
      seat.spare = Object.assign(seat.spare ?? new Stroke(), stroke);
      this.isReordered = true;
      seat.updateFlag = UNSET;
    }
    if (seat.stroke !== seat.spare || seat.member !== member) this.reseat(seat, null, seat.spare, member);
    let isStill = seat.updateFlag === UNFLAGGED;
    for (let i = 0; isStill && i < 15; i++) isStill = matrices[16 * count + i] === matrix[i];
    if (!isStill) this.move(seat, matrix, UNFLAGGED);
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

  private reseat(seat: Seat, routine: Routine | null, stroke: Stroke, member: AbstractMesh | null): void {
    this.isReordered ||= seat.stroke !== stroke;
    seat.routine = routine;
    seat.stroke = stroke;
    seat.member = member;
    seat.updateFlag = UNSET;
    if (routine) seat.spare = null;
    // One seat is always free. They are made together, so that they lie together in memory.
    const { seats, matrices } = this;
    if (this.count + 1 < seats.length) return;
    for (let i = seats.length; i > 0; i--) seats.push(new Seat());
    this.matrices = new Float64Array(16 * seats.length);
    this.matrices.set(matrices);
  }

  private move(seat: Seat, matrix: ArrayLike<number>, updateFlag: number): void {
    copyMatrix(matrix, 0, this.matrices, 16 * this.count);
    const hasChanged = seat.updateFlag !== UNSET;
    if (hasChanged && !seat.hasChanged) this.isReordered = true;
    seat.hasChanged = hasChanged;
    seat.updateFlag = updateFlag;
    this.moved[this.movedCount++] = this.count;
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
    for (let place = count; place < this.lastCount; place++) seats[place].vacate();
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
    if (skinned || pen.needsCompany) seat.updateFlag = ALWAYS_CHANGED;
    pen.write(stroke, table, address);
    table.touch(address, recordLength(stroke.flags));
    return pen.listOf(stroke);
  }
}

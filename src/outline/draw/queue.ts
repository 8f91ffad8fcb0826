import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { OutlineValues } from "../parameters.js";
import type { QuadList } from "../store/quadList.js";
import type { StoredHull } from "../store/storedHull.js";
import type { Table } from "./table.js";
import { ROUND_CAPS, withFins } from "./variant.js";

/** The quads that one instance of the pooled draw covers. */
export const CLUSTER_QUADS = 16;

/** The pooled draw shades each vertex about twice as often, so above this many quads a list pays for its own draw. */
const POOLED_QUADS = 12_000;

// What `QuadList.nextEntry` holds, other than an address.
const POOLED = 0;
const SKIPPED = -1;

/** One draw call. The objects are reused from frame to frame. */
export class Draw {
  variant = 0;
  /** A material with clip planes or a stencil test of its own. */
  clipper: Material | null = null;
  /** Null for the pooled draw, whose entries each name a cluster of any list. */
  list: QuadList | null = null;
  firstEntry = 0;
  instanceCount = 0;
  /** Set where the draw needs the mesh's own buffers: for thin instances, and on the material path. */
  subMesh: SubMesh | null = null;
  /** The material's effect, on the material path. */
  source: Effect | null = null;
  stored: StoredHull | null = null;
  widthMap: OutlineValues["widthMap"] = false;
  /** The `Pen`'s, for thin instances. */
  thinning = 0;
  /** Whether the mirrored ones of its thin instances and the others have a draw each. */
  isSplit = false;
}

/** Lines that can share draws. */
class Lane {
  readonly lists: QuadList[] = [];
  readonly records: number[] = [];
  length = 0;
  caps = 0;
}

/** The lines that are drawn with one render state, and the few draws that they come to. */
export class InkQueue {
  readonly draws: Draw[] = [];
  drawCount = 0;
  isEmpty = true;
  isTranslucent = false;
  private readonly lanes: Lane[] = [];
  private readonly clippedLanes = new Map<Material, Lane[]>();
  private readonly used: QuadList[] = [];

  constructor(readonly table: Table) {}

  add(list: QuadList, record: number, variant: number, clipper: Material | null): void {
    let { lanes } = this;
    if (clipper) this.clippedLanes.set(clipper, (lanes = this.clippedLanes.get(clipper) ?? []));
    const lane = (lanes[variant & ~ROUND_CAPS] ??= new Lane());
    lane.caps |= variant & ROUND_CAPS;
    lane.lists[lane.length] = list;
    lane.records[lane.length++] = record;
    this.isEmpty = false;
  }

  /** Starts a draw with room for `entryCount` entries, each of which draws nothing until it is written. */
  open(list: QuadList | null, variant: number, clipper: Material | null, entryCount: number): Draw {
    const draw = (this.draws[this.drawCount++] ??= new Draw());
    draw.list = list;
    draw.variant = variant;
    draw.clipper = clipper;
    draw.instanceCount = entryCount;
    draw.firstEntry = this.table.append(entryCount);
    this.table.texture.data.fill(-1, 4 * draw.firstEntry, 4 * (draw.firstEntry + entryCount));
    this.isEmpty = false;
    return draw;
  }

  writeEntry(address: number, list: QuadList, record: number): void {
    const { fins } = list.indexed!;
    this.table.write(address, record, fins.address, fins.length, list.vertices);
  }

  /** Turns the lines added so far into draws. */
  seal(): void {
    this.sealLanes(this.lanes, null);
    if (this.clippedLanes.size === 0) return;
    for (const [clipper, lanes] of this.clippedLanes) this.sealLanes(lanes, clipper);
    this.clippedLanes.clear();
  }

  clear(): void {
    for (let i = 0; i < this.drawCount; i++) {
      const draw = this.draws[i];
      draw.list = draw.clipper = draw.subMesh = draw.source = draw.stored = null;
      draw.widthMap = false;
    }
    this.drawCount = 0;
    this.isEmpty = true;
    this.isTranslucent = false;
  }

  private sealLanes(lanes: Lane[], clipper: Material | null): void {
    for (let variant = 0; variant < lanes.length; variant++) {
      if (lanes[variant]?.length) this.sealLane(lanes[variant], variant | lanes[variant].caps, clipper);
    }
  }

  private sealLane(lane: Lane, variant: number, clipper: Material | null): void {
    const { table, used } = this;
    const { lists, records, length } = lane;
    let usedCount = 0;
    for (let i = 0; i < length; i++) if (lists[i].uses++ === 0) used[usedCount++] = lists[i];

    let clusters = 0;
    let pooledVariant = 0;
    for (let i = 0; i < usedCount; i++) {
      const list = used[i];
      const isPooled = usedCount > 1 && list.uses * list.count <= POOLED_QUADS;
      if (!list.load(isPooled)) list.nextEntry = SKIPPED;
      else list.nextEntry = isPooled ? POOLED : this.open(list, withFins(variant, list), clipper, list.uses).firstEntry;
      if (list.nextEntry === POOLED) {
        clusters += list.uses * Math.ceil(list.count / CLUSTER_QUADS);
        pooledVariant |= withFins(variant, list);
      }
      list.uses = 0;
    }

    let cluster = clusters > 0 ? this.open(null, pooledVariant, clipper, clusters).firstEntry : 0;
    for (let i = 0; i < length; i++) {
      const list = lists[i];
      if (list.nextEntry > 0) this.writeEntry(list.nextEntry++, list, records[i]);
      for (let quad = 0; list.nextEntry === POOLED && quad < list.count; quad += CLUSTER_QUADS) {
        table.write(cluster++, records[i], list.pooled + quad, list.count - quad, list.vertices);
      }
    }
    // The arrays keep their capacity, but must not keep disposed hulls alive.
    (lists as unknown[]).fill(null, 0, length);
    (used as unknown[]).fill(null, 0, usedCount);
    lane.length = lane.caps = 0;
  }
}

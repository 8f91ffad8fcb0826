import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Cover } from "../hull/quads.js";
import { RIGGED, ROUND_CAPS_FROM, ROUNDED_FROM, STYLED, TWO_SIDED } from "../shaders/layout.js";
import type { HullStore } from "../store/hullStore.js";
import type { QuadList } from "../store/quadList.js";
import { ModelSize } from "./modelSize.js";
import { Placement } from "./placement.js";
import type { Stroke } from "./stroke.js";
import type { Table } from "./table.js";
import { MIRRORED, ROUND_CAPS } from "./variant.js";
import type { View } from "./view.js";

/** How far a coarser level may stray, in device pixels: this much of the line's width, between two bounds. */
const ERROR_SHARE = 0.25;
const LEAST_ERROR = 0.15;
const MOST_ERROR = 0.3;

/** The texels of a record with these flags. */
export const recordLength = (flags: number): number => (flags & STYLED ? 8 : flags & RIGGED ? 5 : 4);

/** Fits a stroke to one place in the view: its width, its level of detail and its quads. One object serves for all. */
export class Pen {
  readonly placement = new Placement();
  /** In the unit of the record. */
  width = 0;
  /** For thin instances: their size on screen against `thinBelow`, at a radius and a clip w of 1. */
  thinning = 0;
  /** Whether the width depends on where the other meshes of the model are. */
  needsCompany = false;
  variant = 0;
  cover: Cover = "hull";
  isRounded = true;
  /** The seconds that a boiling line has run for. */
  time = 0;
  /** The most device pixels that the line can be wide. */
  private pixels = 0;
  private level = 0;
  private readonly modelSize: ModelSize;

  constructor(
    private readonly store: HullStore,
    private readonly view: View,
  ) {
    this.modelSize = new ModelSize(view);
  }

  /**
   * Returns false if the line has faded away.
   * @param member The instance, if it is part of a larger model.
   * @param at Where the instance's world matrix starts in `matrices`.
   */
  fit(stroke: Stroke, member: AbstractMesh | null, matrices: Float64Array, at: number): boolean {
    const { view, placement } = this;
    const { style, thin } = stroke;
    const { fade, ownNormals, wobble } = style.values;
    placement.set(view, matrices, at, stroke.box);
    if (fade && placement.nearest > fade.end && !view.isRecorded) return false;
    this.setWidth(stroke, member);
    this.level = stroke.stored.isDense && !stroke.isDerived && !view.isRecorded ? this.levelOf(stroke) : 0;

    // From inside, back faces would fill the picture with ink.
    const mayHoldEye =
      !view.isRecorded &&
      (thin && view.isPerspective ? thin.mayHoldEye(placement, stroke.stored.box, view) : placement.mayHoldEye(view));
    this.cover = ownNormals
      ? "body"
      : !style.needsFaces && (stroke.isCutOpen || mayHoldEye || wobble)
        ? "fins"
        : "hull";
    this.isRounded = !style.needsFaces && (view.isRecorded || this.pixels >= ROUNDED_FROM);
    // Round caps need `discard`, which costs a whole draw its early depth test. Thin lines look the same without.
    const hasCaps = view.isRecorded || this.pixels > ROUND_CAPS_FROM;
    this.variant = stroke.variant | (hasCaps ? ROUND_CAPS : 0) | (placement.isMirrored ? MIRRORED : 0);
    return true;
  }

  listOf({ stored, patch, flags, isDerived }: Stroke, cover = this.cover, isRounded = this.isRounded): QuadList {
    return stored.line(patch, this.level, cover, !!(flags & TWO_SIDED), isDerived, isRounded);
  }

  /** Writes a record, as shaders/layout.ts lays it out. */
  write(stroke: Stroke, table: Table, address: number, color = stroke.style.color, flags = stroke.flags): void {
    const { rows } = this.placement;
    const { data } = table.texture;
    const at = 4 * address;
    for (let i = 0; i < 12; i += 4) {
      data[at + i] = rows[i];
      data[at + i + 1] = rows[i + 1];
      data[at + i + 2] = rows[i + 2];
      data[at + i + 3] = rows[i + 3];
    }
    // Not through `table.write`: a fraction passed to a call is allocated, and this runs for every line.
    data[at + 12] = color;
    data[at + 13] = stroke.alpha;
    data[at + 14] = this.width;
    data[at + 15] = flags;
    if (flags & (STYLED | RIGGED)) this.writeExtras(stroke, table, address, flags);
  }

  private writeExtras(stroke: Stroke, table: Table, address: number, flags: number): void {
    const { depthOffset, fade, creases, wobble, lit, albedo, widthMap } = stroke.style.values;
    table.write(address + 4, stroke.bones, stroke.morphs, stroke.morphCount, this.width > 0 ? depthOffset : 0);
    if (!(flags & STYLED)) return;
    table.write(address + 5, fade ? fade.start : 1e30, fade ? fade.end : 2e30, creases ? creases.width / 2 : 0, 0);
    const seed = wobble ? Math.floor(this.time * wobble.rate) % 256 : 0;
    table.write(address + 6, wobble ? wobble.amount : 0, wobble ? wobble.length : 1, seed, lit);
    const channel = widthMap ? "rgba".indexOf(widthMap.channel) : 0;
    table.write(address + 7, albedo ? albedo.amount : 0, albedo ? albedo.brightness : 0, channel, 0);
  }

  private setWidth(stroke: Stroke, member: AbstractMesh | null): void {
    const { view, placement } = this;
    const { style, thin } = stroke;
    const { mode, thinBelow, width } = style.values;
    let pixels = (this.width = mode === "screen" ? width * view.height : width);
    this.thinning = 0;
    this.needsCompany = false;
    if (!style.isOnScreen) {
      const unit = mode === "world" ? 1 : mode === "object" ? this.scaleOf(stroke) : this.radiusOf(stroke);
      pixels *= unit * view.scaleAt(placement.nearest);
    } else if (thin && !member && thinBelow > 0) {
      this.thinning = (2 * view.pixelsPerUnit) / thinBelow;
      pixels *= Math.min(1, (2 * this.radiusOf(stroke) * view.scaleAt(placement.nearest)) / thinBelow);
    } else {
      // The box of a crowd says nothing of how large its model looks.
      let size = thin ? 0 : 2 * placement.radius * view.scaleAt(placement.depth);
      this.needsCompany = size < thinBelow && member !== null;
      if (this.needsCompany) size = Math.max(size, this.modelSize.measure(member!, thinBelow).size);
      if (size < thinBelow) pixels = this.width *= size / thinBelow;
    }
    this.pixels = pixels * view.devicePixelsPerPixel;
  }

  /** The coarsest level that will do. */
  private levelOf(stroke: Stroke): number {
    const { view } = this;
    const { stored } = stroke;
    if (!stored.hasAskedForLevels) this.store.requestLevels(stored);
    const { levels } = stored.hull;
    const radius = this.radiusOf(stroke) * view.scaleAt(this.placement.nearest) * view.devicePixelsPerPixel;
    const error = Math.min(MOST_ERROR, Math.max(ERROR_SHARE * this.pixels, LEAST_ERROR)) / radius;
    let level = 0;
    while (level + 1 < levels.length && levels[level + 1].error <= error) level++;
    return level;
  }

  /** For thin instances, this and the radius are those of the largest. */
  private scaleOf({ thin }: Stroke): number {
    return this.placement.scale * (thin?.largestScale ?? 1);
  }

  private radiusOf(stroke: Stroke): number {
    return stroke.thin ? stroke.stored.hull.radius * this.scaleOf(stroke) : this.placement.radius;
  }
}

import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Cover } from "../hull/quads.js";
import { PIXELS, RIGGED, ROUNDED_FROM, SKIN_TEXEL, TWO_SIDED, UNSHIFTED } from "../shaders/layout.js";
import type { HullStore } from "../store/hullStore.js";
import type { QuadList } from "../store/quadList.js";
import type { Style } from "../style.js";
import { levelFor } from "./detail.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { Layers } from "./layers.js";
import type { ModelSize } from "./modelSize.js";
import { Placement } from "./placement.js";
import {
  capsFor,
  CUT_OR_FOGGED,
  type InkQueue,
  LOG_DEPTH,
  withFins,
  MIRRORED,
  ROUND_CAPS,
  SURFACE,
  WOBBLE,
} from "./queue.js";
import { LineRecord } from "./records.js";
import { Routine } from "./routine.js";
import type { Table } from "./table.js";
import type { View } from "./view.js";

const ROUTINE_VARIANTS = LOG_DEPTH | CUT_OR_FOGGED;

// Lines outside any silhouette that need a stencil mask share one of these groups.
const XRAY_GROUP = -1;
const PEELED_GROUP = -2;

/** Decides how one instance's line is drawn: its width, its level of detail, its path and its layer. */
export class Stroker {
  readonly record = new LineRecord();
  /** The place of the next line's instance among those of its draw. */
  instance = 0;
  private readonly placement = new Placement();
  private variant = 0;
  private isDerived = false;
  private level = 0;
  /** The most device pixels that the line can be wide. A field, since a returned fraction would be allocated. */
  private pixels = 0.5;
  private thinning = 0;

  constructor(
    private readonly drawn: DrawnMesh,
    private readonly layers: Layers,
    private readonly store: HullStore,
    private readonly table: Table,
    private readonly view: View,
    private readonly modelSize: ModelSize,
  ) {
    this.record.rows = this.placement.rows;
  }

  /**
   * @param at Where the instance's world matrix starts in `matrices`.
   * @returns A routine for more lines like this one, if it is plain enough.
   */
  stroke(
    style: Style,
    owner: AbstractMesh,
    matrices: ArrayLike<number>,
    at: number,
    origin: Vector3 | null,
  ): Routine | null {
    const { drawn, view, placement, record } = this;
    const { values } = style;
    this.variant = drawn.variant | (style.readsSurface ? SURFACE : 0) | (values.wobble ? WOBBLE | ROUND_CAPS : 0);
    this.isDerived = drawn.traits.movesVertices || !!(this.variant & SURFACE) || !!values.widthMap;
    record.style = style;
    record.alpha = values.alpha * drawn.alpha;
    if (values.width === 0 || record.alpha === 0 || !drawn.chooseHull(values.ownNormals, this.isDerived)) return null;
    placement.set(view, matrices, at, origin, drawn.box);
    if (values.fade && placement.nearest > values.fade.end && !view.isRecorded) return null;

    // A sheet that is drawn ahead of its depth is a decal. It is part of its host's surface, and has no border.
    if (drawn.material.zOffset < 0 && drawn.stored.hull.hasBorder) return null;

    record.color = style.color;
    record.bones = drawn.bones;
    record.morphs = drawn.morphs;
    record.morphCount = drawn.morphCount;
    record.flags =
      style.flags |
      drawn.flags |
      (drawn.stored.skinTexels * SKIN_TEXEL) |
      (drawn.bones || drawn.morphCount ? RIGGED : 0);
    this.setWidth(style, owner);

    // From inside, or through a cut or a hole, back faces would fill the picture with ink.
    const isOpen =
      view.isClipped ||
      !!(drawn.variant & SURFACE) ||
      (drawn.isBlended && view.isPeeled) ||
      !!drawn.clipper ||
      (!drawn.thin && !view.isRecorded && placement.mayHoldEye(view));
    const cover = values.ownNormals ? "body" : !style.needsFaces && (isOpen || values.wobble) ? "fins" : "hull";
    const routine = cover === "hull" ? this.remember(style) : null;
    this.variant |= capsFor(view.isRecorded ? Infinity : this.pixels);
    this.queueLine(style, cover, !style.needsFaces && (view.isRecorded || this.pixels >= ROUNDED_FROM));
    return routine;
  }

  /** Also chooses the level of detail. */
  private setWidth({ values, isOnScreen }: Style, owner: AbstractMesh): void {
    const { drawn, view, placement, record, modelSize } = this;
    const { thin, stored } = drawn;
    const { mode, thinBelow } = values;
    const pixelsPerUnit = view.scaleAt(placement.nearest);
    const scale = thin ? placement.scale * thin.largestScale : placement.scale;
    const radius = thin ? stored.hull.radius * scale : placement.radius;
    record.width = mode === "screen" ? values.width * view.height : values.width;
    let pixels = record.width;
    this.thinning = 0;
    if (!isOnScreen) {
      pixels *= pixelsPerUnit * (mode === "world" ? 1 : mode === "object" ? scale : radius);
    } else if (thin && thinBelow > 0) {
      this.thinning = (2 * stored.hull.radius * view.pixelsPerUnit) / thinBelow;
      pixels *= Math.min(1, (2 * radius * pixelsPerUnit) / thinBelow);
    } else {
      let size = 2 * radius * view.scaleAt(placement.centre[2]);
      if (size < thinBelow && modelSize.hasCompany(owner))
        size = Math.max(size, modelSize.measure(owner, thinBelow).size);
      if (size < thinBelow) pixels = record.width *= size / thinBelow;
    }
    this.pixels = pixels * view.devicePixelsPerPixel;

    this.level = 0;
    if (this.isDerived || view.isRecorded) return;
    if (!stored.hasAskedForLevels) this.store.requestLevels(stored);
    this.level = levelFor(stored, radius * pixelsPerUnit * view.devicePixelsPerPixel, this.pixels);
  }

  /** Keeps what was decided for the last line, if it is plain enough that only its size and place can change. */
  private remember(style: Style): Routine | null {
    const { drawn, record } = this;
    const { part, stored } = drawn;
    const isPlain = style.isPlain && !(this.variant & ~ROUTINE_VARIANTS) && !this.isDerived && !drawn.isBlended;
    if (!isPlain || drawn.traits.isMorphed || stored !== part!.own || stored.isEdited) return null;
    if (this.view.surroundingsOf(drawn.material) < 0) return null;
    // A seam may yet be found.
    if (part!.mayJoin && part!.shape.joint !== null) return null;
    const routine = (part!.routine ??= new Routine(part!));
    routine.subMesh = drawn.subMesh;
    routine.effect = drawn.effect;
    routine.material = drawn.material;
    routine.surroundings = this.view.surroundingsOf(drawn.material);
    routine.style = style;
    routine.stored = stored;
    routine.list = stored.line(part!.index, this.level, "hull", !!(drawn.flags & TWO_SIDED), false, true);
    routine.hasChoice = stored.isDense || routine.list.essentialCount < routine.list.count;
    routine.flags = record.flags;
    routine.variant = this.variant;
    routine.isSkinned = drawn.bones > 0;
    routine.setBox(drawn.box);
    return routine;
  }

  private queueLine(style: Style, cover: Cover, isRounded: boolean): void {
    const { drawn, layers, record } = this;
    const { silhouette, xray, creases } = style.values;
    const isBlended = drawn.isBlended || record.alpha < 1;
    const unmasked = isBlended ? layers.blended.ink : layers.solid;
    // Ahead of depth peeling, a blended body cannot write depth, which would hide the body itself.
    const group = silhouette ? silhouette.group : drawn.isBlended && this.view.isPeeled ? PEELED_GROUP : null;
    const masked = group !== null || xray ? layers.silhouette(group ?? XRAY_GROUP) : null;
    if (isBlended) layers.nearestBlended = Math.min(layers.nearestBlended, this.placement.nearest);

    const address = record.writeTo(this.table);
    this.add(group === null ? unmasked : masked!.ink, this.listOf(cover, isRounded), address, isBlended);
    if (creases)
      this.add(unmasked, drawn.stored.creases(drawn.patch, creases.angle, this.isDerived), address, isBlended);
    if (xray) {
      record.color = style.hiddenColor;
      this.add(
        masked!.hidden,
        this.listOf(style.needsFaces ? cover : "fins", true),
        record.writeTo(this.table),
        isBlended,
      );
    }
    if (masked || drawn.isBlended) {
      record.width = 0;
      record.flags = (record.flags & ~3) | PIXELS | UNSHIFTED;
      this.variant &= ~WOBBLE;
      const body = record.writeTo(this.table);
      if (masked) this.add(masked.bodies, this.listOf("body", false), body, false);
      if (drawn.isBlended && group === null) this.add(layers.blended.bodies, this.listOf("body", false), body, false);
    }
  }

  private listOf(cover: Cover, isRounded: boolean): QuadList {
    const { stored, patch, flags } = this.drawn;
    return stored.line(patch, this.level, cover, !!(flags & TWO_SIDED), this.isDerived, isRounded);
  }

  private add(queue: InkQueue, list: QuadList, record: number, isBlended: boolean): void {
    if (list.count === 0) return;
    const { thin, clipper } = this.drawn;
    const variant = this.variant | (this.placement.isMirrored ? MIRRORED : 0);
    queue.isTranslucent ||= isBlended;
    if (thin?.hasMirrored) this.addAlone(queue, list, record, variant ^ MIRRORED);
    if (thin ? thin.hasUpright : this.isDerived) this.addAlone(queue, list, record, variant);
    else if (!thin) queue.add(list, record, variant, clipper);
  }

  /** Adds to a draw that only this submesh's instances can share, since it uses the mesh's own buffers. */
  private addAlone(queue: InkQueue, list: QuadList, record: number, variant: number): void {
    if (!list.load(false)) return;
    variant = withFins(variant, list);
    const { subMesh, clipper, effect, stored, instanceCount } = this.drawn;
    const { widthMap } = this.record.style.values;
    let draw = null;
    for (let i = queue.drawCount - 1; !draw && i >= 0 && queue.draws[i].subMesh === subMesh; i--) {
      const open = queue.draws[i];
      if (open.list === list && open.variant === variant && open.widthMap === widthMap) draw = open;
    }
    if (!draw) {
      draw = queue.open(list, variant, clipper, instanceCount);
      draw.subMesh = subMesh;
      draw.source = this.isDerived ? effect : null;
      draw.stored = stored;
      draw.widthMap = widthMap;
      draw.thinning = this.thinning;
    }
    queue.writeEntry(draw.firstEntry + this.instance, list, record);
  }
}

import type { Cover } from "../hull/quads.js";
import { PIXELS, TWO_SIDED, UNSHIFTED } from "../shaders/layout.js";
import type { QuadList } from "../store/quadList.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { Layers } from "./layers.js";
import type { InkQueue } from "./queue.js";
import type { Stroke } from "./stroke.js";
import type { Table } from "./table.js";
import { capsFor, MIRRORED, withFins, WOBBLE } from "./variant.js";
import type { View } from "./view.js";

// Lines outside any silhouette that need a stencil mask share one of these groups.
const XRAY_GROUP = -1;
const PEELED_GROUP = -2;

/** Puts a stroke into the queues of its layers, with its creases, its hidden part and the body that masks it. */
export class StrokeSorter {
  constructor(
    private readonly stroke: Stroke,
    private readonly drawn: DrawnMesh,
    private readonly layers: Layers,
    private readonly table: Table,
    private readonly view: View,
  ) {}

  sort(): void {
    const { drawn, layers, stroke } = this;
    const { style, cover, isRounded } = stroke;
    stroke.variant |= capsFor(this.view.isRecorded ? Infinity : stroke.pixels);
    const { silhouette, xray, creases } = style.values;
    const isBlended = drawn.isBlended || stroke.alpha < 1;
    const unmasked = isBlended ? layers.blended.ink : layers.solid;
    // Ahead of depth peeling, a blended body cannot write depth, which would hide the body itself.
    const group = silhouette ? silhouette.group : drawn.isBlended && this.view.isPeeled ? PEELED_GROUP : null;
    const masked = group !== null || xray ? layers.silhouette(group ?? XRAY_GROUP) : null;
    if (isBlended) layers.nearestBlended = Math.min(layers.nearestBlended, stroke.placement.nearest);

    const address = stroke.writeRecord(this.table);
    this.add(group === null ? unmasked : masked!.ink, this.listOf(cover, isRounded), address, isBlended);
    if (creases) {
      const list = drawn.stored.data.creases(drawn.patch, creases.angle, stroke.isDerived, this.view.stamp);
      this.add(unmasked, list, address, isBlended);
    }
    if (xray) {
      stroke.color = style.hiddenColor;
      this.add(
        masked!.hidden,
        this.listOf(style.needsFaces ? cover : "fins", true),
        stroke.writeRecord(this.table),
        isBlended,
      );
    }
    if (masked || drawn.isBlended) {
      stroke.width = 0;
      stroke.flags = (stroke.flags & ~3) | PIXELS | UNSHIFTED;
      stroke.variant &= ~WOBBLE;
      const body = stroke.writeRecord(this.table);
      if (masked) this.add(masked.bodies, this.listOf("body", false), body, false);
      if (drawn.isBlended && group === null) this.add(layers.blended.bodies, this.listOf("body", false), body, false);
    }
  }

  private listOf(cover: Cover, isRounded: boolean): QuadList {
    const { stroke } = this;
    const { stored, patch, flags } = this.drawn;
    return stored.line(patch, stroke.level, cover, !!(flags & TWO_SIDED), stroke.isDerived, isRounded);
  }

  private add(queue: InkQueue, list: QuadList, record: number, isBlended: boolean): void {
    if (list.count === 0) return;
    const { stroke } = this;
    const { thin, clipper } = this.drawn;
    const variant = stroke.variant | (stroke.placement.isMirrored ? MIRRORED : 0);
    queue.isTranslucent ||= isBlended;
    if (thin?.hasMirrored) this.addAlone(queue, list, record, variant ^ MIRRORED);
    if (thin ? thin.hasUpright : stroke.isDerived) this.addAlone(queue, list, record, variant);
    else if (!thin) queue.add(list, record, variant, clipper);
  }

  /** Adds to a draw that only this submesh's instances can share, since it uses the mesh's own buffers. */
  private addAlone(queue: InkQueue, list: QuadList, record: number, variant: number): void {
    if (!list.load(false)) return;
    variant = withFins(variant, list);
    const { stroke } = this;
    const { subMesh, clipper, effect, stored, instanceCount } = this.drawn;
    const { widthMap } = stroke.style.values;
    let draw = null;
    for (let i = queue.drawCount - 1; !draw && i >= 0 && queue.draws[i].subMesh === subMesh; i--) {
      const open = queue.draws[i];
      if (open.list === list && open.variant === variant && open.widthMap === widthMap) draw = open;
    }
    if (!draw) {
      draw = queue.open(list, variant, clipper, instanceCount);
      draw.subMesh = subMesh;
      draw.source = stroke.isDerived ? effect : null;
      draw.stored = stored;
      draw.widthMap = widthMap;
      draw.thinning = stroke.thinning;
    }
    queue.writeEntry(draw.firstEntry + stroke.instance, list, record);
  }
}

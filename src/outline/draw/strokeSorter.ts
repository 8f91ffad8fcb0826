import { PIXELS, UNSHIFTED } from "../shaders/layout.js";
import type { QuadList } from "../store/quadList.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { Layers } from "./layers.js";
import { type Pen, recordLength } from "./pen.js";
import type { InkQueue } from "./queue.js";
import type { Stroke } from "./stroke.js";
import type { Table } from "./table.js";
import { MIRRORED, withFins, WOBBLE } from "./variant.js";
import type { View } from "./view.js";

// Lines outside any silhouette that need a stencil mask share one of these groups.
const XRAY_GROUP = -1;
const PEELED_GROUP = -2;

/** Puts a stroke into the queues of its layers, with its creases, its hidden part and the body that masks it. */
export class StrokeSorter {
  private instance = 0;

  constructor(
    private readonly stroke: Stroke,
    private readonly pen: Pen,
    private readonly drawn: DrawnMesh,
    private readonly layers: Layers,
    private readonly table: Table,
    private readonly view: View,
  ) {}

  /** @param instance Its place among the instances of its draw. */
  sort(instance: number): void {
    const { drawn, layers, stroke, pen } = this;
    const { style, flags } = stroke;
    this.instance = instance;
    const { silhouette, xray, creases } = style.values;
    const isBlended = drawn.isBlended || stroke.alpha < 1;
    const unmasked = isBlended ? layers.blended.ink : layers.solid;
    // Ahead of depth peeling, a blended body cannot write depth, which would hide the body itself.
    const group = silhouette ? silhouette.group : drawn.isBlended && this.view.isPeeled ? PEELED_GROUP : null;
    const masked = group !== null || xray ? layers.silhouette(group ?? XRAY_GROUP) : null;
    if (isBlended) layers.nearestBlended = Math.min(layers.nearestBlended, pen.placement.nearest);

    const record = this.record(style.color, flags);
    this.add(group === null ? unmasked : masked!.ink, pen.listOf(stroke), record, isBlended);
    if (creases) {
      const list = stroke.stored.data.creases(stroke.patch, creases.angle, stroke.isDerived, this.view.stamp);
      this.add(unmasked, list, record, isBlended);
    }
    if (xray) {
      const list = pen.listOf(stroke, style.needsFaces ? pen.cover : "fins", true);
      this.add(masked!.hidden, list, this.record(style.hiddenColor, flags), isBlended);
    }
    if (masked || drawn.isBlended) {
      pen.width = 0;
      pen.variant &= ~WOBBLE;
      const body = this.record(style.color, (flags & ~3) | PIXELS | UNSHIFTED);
      const list = pen.listOf(stroke, "body", false);
      if (masked) this.add(masked.bodies, list, body, false);
      if (drawn.isBlended && group === null) this.add(layers.blended.bodies, list, body, false);
    }
  }

  private record(color: number, flags: number): number {
    const address = this.table.append(recordLength(flags));
    this.pen.write(this.stroke, this.table, address, color, flags);
    return address;
  }

  private add(queue: InkQueue, list: QuadList, record: number, isBlended: boolean): void {
    if (list.count === 0) return;
    const { stroke } = this;
    const { thin } = stroke;
    const { clipper } = this.drawn;
    const { variant } = this.pen;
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
      draw = queue.open(list, variant, clipper, stroke.thin ? 1 : instanceCount);
      draw.instanceCount = instanceCount;
      draw.subMesh = subMesh;
      draw.source = stroke.isDerived ? effect : null;
      draw.stored = stored;
      draw.widthMap = widthMap;
      draw.thinning = this.pen.thinning;
      draw.isSplit = !!stroke.thin?.hasMirrored && stroke.thin.hasUpright;
    }
    queue.writeEntry(draw.firstEntry + this.instance, list, record);
  }
}

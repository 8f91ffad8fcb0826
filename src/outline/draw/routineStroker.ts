import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { PIXELS, ROUNDED_FROM, TWO_SIDED } from "../shaders/layout.js";
import { levelFor } from "./detail.js";
import type { ModelSize } from "./modelSize.js";
import type { InkQueue } from "./queue.js";
import type { Routine } from "./routine.js";
import type { Table } from "./table.js";
import { capsFor, MIRRORED } from "./variant.js";
import type { View } from "./view.js";

/** Queues lines by routine. It is `Placement` and `Stroker` for the plain case, kept in locals for speed. */
export class RoutineStroker {
  /** The address of the current mesh's bones. */
  bones = 0;

  constructor(
    private readonly queue: InkQueue,
    private readonly table: Table,
    private readonly view: View,
    private readonly modelSize: ModelSize,
  ) {}

  /** Returns false, having queued nothing, if the mesh is so near that the stroker must look at it. */
  stroke(routine: Routine, owner: AbstractMesh, m: ArrayLike<number>, at: number): boolean {
    const { view, table } = this;
    const { rows } = view;
    const { isSkinned, halfX, halfY, halfZ, style } = routine;
    const address = table.append(isSkinned ? 5 : 4);
    const { data } = table.texture;
    // prettier-ignore
    const xx = m[at], xy = m[at + 1], xz = m[at + 2],
      yx = m[at + 4], yy = m[at + 5], yz = m[at + 6],
      zx = m[at + 8], zy = m[at + 9], zz = m[at + 10],
      tx = m[at + 12], ty = m[at + 13], tz = m[at + 14];
    let depth = 0;
    let nearest = 0;
    for (let row = 0, to = 4 * address; row < 12; row += 4, to += 4) {
      const u = rows[row];
      const v = rows[row + 1];
      const w = rows[row + 2];
      const a = (data[to] = u * xx + v * xy + w * xz);
      const b = (data[to + 1] = u * yx + v * yy + w * yz);
      const c = (data[to + 2] = u * zx + v * zy + w * zz);
      const d = (data[to + 3] = u * tx + v * ty + w * tz + rows[row + 3]);
      if (row < 8) continue;
      depth = a * routine.x + b * routine.y + c * routine.z + d;
      nearest = depth - Math.abs(a) * halfX - Math.abs(b) * halfY - Math.abs(c) * halfZ;
    }
    if (!(nearest > view.nearPlane) || !view.isRigid) return false;

    const squaredX = xx * xx + xy * xy + xz * xz;
    const squaredY = yx * yx + yy * yy + yz * yz;
    const squaredZ = zx * zx + zy * zy + zz * zz;
    const radius = Math.sqrt(Math.max(squaredX * halfX * halfX, squaredY * halfY * halfY, squaredZ * halfZ * halfZ));
    const pixelsPerUnit = view.isPerspective ? view.pixelsPerUnit / nearest : view.pixelsPerUnit;
    const { mode, thinBelow } = style.values;
    let width = mode === "screen" ? style.values.width * view.height : style.values.width;
    let pixels = width;
    if ((routine.flags & 3) === PIXELS) {
      let size = 2 * radius * (view.isPerspective ? view.pixelsPerUnit / depth : view.pixelsPerUnit);
      if (size < thinBelow && this.modelSize.hasCompany(owner))
        size = Math.max(size, this.modelSize.measure(owner, thinBelow).size);
      if (size < thinBelow) pixels = width *= size / thinBelow;
    } else {
      pixels *= pixelsPerUnit * (mode === "world" ? 1 : Math.sqrt(Math.max(squaredX, squaredY, squaredZ)));
    }
    pixels *= view.devicePixelsPerPixel;

    data[4 * address + 12] = style.color;
    data[4 * address + 13] = 1;
    data[4 * address + 14] = width;
    data[4 * address + 15] = routine.flags;
    if (isSkinned) table.write(address + 4, this.bones, 0, 0, 0);

    let { list } = routine;
    if (routine.hasChoice) {
      const { stored, part, flags } = routine;
      const level = levelFor(stored, radius * pixelsPerUnit * view.devicePixelsPerPixel, pixels);
      list = stored.line(part.index, level, "hull", !!(flags & TWO_SIDED), false, pixels >= ROUNDED_FROM);
    }
    const isMirrored =
      xx * (yy * zz - yz * zy) - xy * (yx * zz - yz * zx) + xz * (yx * zy - yy * zx) < 0 !== view.isMirrored;
    if (list.count > 0)
      this.queue.add(list, address, routine.variant | capsFor(pixels) | (isMirrored ? MIRRORED : 0), null);
    return true;
  }
}

import type { Cover } from "../hull/quads.js";
import { RIGGED, STYLED } from "../shaders/layout.js";
import type { Style } from "../style.js";
import { Placement } from "./placement.js";
import type { Table } from "./table.js";

/** One line round one instance, and how it is to be drawn. One object is filled in again for each. */
export class Stroke {
  style!: Style;
  readonly placement = new Placement();
  /** Its place among the instances of its draw. */
  instance = 0;
  variant = 0;
  /** Whether it takes the material path. */
  isDerived = false;
  level = 0;
  cover: Cover = "hull";
  isRounded = true;
  /** The most device pixels that it can be wide. */
  pixels = 0;
  /** For thin instances: their size on screen against `thinBelow`, at a scale and a clip w of 1. */
  thinning = 0;

  // What goes into its record.
  color = 0;
  alpha = 1;
  width = 0;
  flags = 0;
  bones = 0;
  morphs = 0;
  morphCount = 0;
  /** The seconds that a boiling line has run for. */
  time = 0;

  /** Appends the record, as shaders/layout.ts lays it out, and returns its address. */
  writeRecord(table: Table): number {
    const { flags } = this;
    const { rows } = this.placement;
    const address = table.append(flags & STYLED ? 8 : flags & RIGGED ? 5 : 4);
    const { data } = table.texture;
    for (let i = 0; i < 12; i++) data[4 * address + i] = rows[i];
    // Not through `table.write`: a fraction passed to a call is allocated, and this runs for every line.
    data[4 * address + 12] = this.color;
    data[4 * address + 13] = this.alpha;
    data[4 * address + 14] = this.width;
    data[4 * address + 15] = flags;
    if (!(flags & (STYLED | RIGGED))) return address;

    const { depthOffset, fade, creases, wobble, lit, albedo, widthMap } = this.style.values;
    table.write(address + 4, this.bones, this.morphs, this.morphCount, this.width > 0 ? depthOffset : 0);
    if (flags & STYLED) {
      table.write(address + 5, fade ? fade.start : 1e30, fade ? fade.end : 2e30, creases ? creases.width / 2 : 0, 0);
      const seed = wobble ? Math.floor(this.time * wobble.rate) % 256 : 0;
      table.write(address + 6, wobble ? wobble.amount : 0, wobble ? wobble.length : 1, seed, lit);
      const channel = widthMap ? "rgba".indexOf(widthMap.channel) : 0;
      table.write(address + 7, albedo ? albedo.amount : 0, albedo ? albedo.brightness : 0, channel, 0);
    }
    return address;
  }
}

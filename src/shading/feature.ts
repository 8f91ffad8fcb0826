import type { Values } from "../options/group.js";
import type { Fields } from "../options/parameter.js";

/**
 * One shading feature, whole. Its parameters reach the shader under names made from their paths:
 * - a number, a colour or a direction is a uniform: `rim.color` is `uniforms.toonRimColor`;
 * - a choice is a define: `rim.mode: "ink"` is `TOON_RIM_MODE_INK`;
 * - a texture is a sampler, a define and the functions of textures.ts: `ramp` is `toonRamp` under `TOON_RAMP`;
 * - a flag, or a group that can be `false`, is a define: `TOON_RIM`.
 *
 * Shader code is in the dialect of engine/dialect.ts. The stages run in the order below, and those from `surface` on
 * work on the variable `toon`, a `ToonSurface`.
 */
export interface Feature<F extends Fields = Fields> {
  readonly parameters: F;
  /** Defines that no parameter gives by itself. */
  defines?(values: Values<F>): Record<string, boolean>;
  /** Uniforms that no parameter gives by itself, as 1, 3, 4 or 16 numbers. */
  uniforms?(values: Values<F>): Record<string, readonly number[]>;
  /** Whether it reads `toon.uv` even without a texture. */
  readsUVs?(values: Values<F>): boolean;
  /** The formulas, as functions that read no uniform. */
  readonly functions?: string;
  /** Functions that tie those to the plugin's uniforms. */
  readonly bindings?: string;
  /** Vertex stage: moves `positionUpdated`. */
  readonly vertex?: string;
  /** Before the lights: may set `toon.paint`, `toon.shift` and `toon.toLight`. */
  readonly surface?: string;
  /** For each light: may change or use up `light`, a `ToonLight`. `lit` is 0 in its cast shadow and 1 outside. */
  readonly eachLight?: string;
  /** After the lights: sets `toon.light` and `toon.full`. */
  readonly light?: string;
  /** Last: changes `toon.color`, which starts as albedo × light. */
  readonly color?: string;
}

/** Declares a feature, and keeps the types of its parameters. */
export const feature = <F extends Fields>(declaration: Feature<F>): Feature<F> => declaration;

import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { group } from "../../options/group.js";
import { type Parameter, refuse } from "../../options/parameter.js";
import { color, type ColorInput, number, share } from "../../options/values.js";
import { feature } from "../feature.js";

/** One explicit band: `level` holds for h above the band before, up to and including `upTo`. The last needs no `upTo`. */
export interface Band {
  readonly upTo?: number;
  readonly level: number;
  /** Tints the band's light. */
  readonly color?: ColorInput;
}

/** A number of even steps, or explicit ones. */
export type Bands = number | readonly Band[];

/** The most bands that a material takes. */
export const MAX_BANDS = 16;

// A flat face often sits exactly on an edge, as a wall does under a sky. Without a margin, rounding would speckle it.
const EDGE_MARGIN = 0.0004;

// The edge of an unused band.
const NO_EDGE = 9;

const count = number({ default: 3, min: 1, max: MAX_BANDS, integer: true, help: "A number of even steps." });

const band = group({
  help: "One flat tone.",
  fields: {
    upTo: number({
      default: 1,
      min: -2,
      max: 3,
      help: "The half-Lambert value at which the band ends. Softness and a threshold map reach past 0 and 1.",
    }),
    level: number({ default: 1, min: 0, max: 4, help: "The share of the light that the band shows." }),
    color: color({ default: "#ffffff", help: "Tints the band's light." }),
  },
});

function readList(input: readonly Band[], path: string): readonly Band[] {
  let start = -Infinity;
  const list = Array.from(input, (item, i): Band => {
    const { upTo, level, color: tint } = band.read(item, `${path}[${i}]`);
    const isLast = i === input.length - 1;
    if (item.level === undefined) refuse(`${path}[${i}].level`, band.fields.level.takes, item.level);
    if (isLast ? upTo < 1 : upTo <= start || item.upTo === undefined) {
      const takes = isLast ? "1 or nothing in the last band" : "a number above that of the band before";
      refuse(`${path}[${i}].upTo`, takes, item.upTo);
    }
    start = upTo;
    return Object.freeze({ ...(!isLast && { upTo }), level, ...(item.color !== undefined && { color: tint }) });
  });
  return Object.freeze(list);
}

const takes = `${count.takes}, or a list of 1 to ${MAX_BANDS} bands such as [{ upTo: 0.7, level: 0.3 }, { level: 1 }]`;

const list: Parameter<readonly Band[]> = {
  help: "Bands with their own edges and levels.",
  takes,
  shape: { kind: "list", item: band, maxLength: MAX_BANDS },
  default: readList([{ upTo: 0.36, level: 0.58 }, { upTo: 0.66, level: 0.8 }, { level: 1 }], "bands"),
  read: (input, path) =>
    Array.isArray(input) && input.length > 0 && input.length <= MAX_BANDS
      ? readList(input, path)
      : refuse(path, takes, input),
  save: (value) =>
    value.map(({ color: tint, ...rest }) => (tint ? { ...rest, color: band.fields.color.save(tint as Color3) } : rest)),
};

const parameter: Parameter<Bands> = {
  help: "The flat tones: even steps of h = N·L × 0.5 + 0.5, or explicit ones.",
  takes,
  shape: { kind: "either", alternatives: [count, list] },
  default: list.default,
  read: (input, path) => (typeof input === "number" ? count.read(input, path) : list.read(input, path)),
  save: (value) => (typeof value === "number" ? value : list.save(value)),
};

const stepsOf = (bands: Bands): readonly Band[] =>
  typeof bands === "number"
    ? Array.from({ length: bands }, (_, i) => ({ upTo: (i + 1) / bands, level: (i + 1) / bands }))
    : bands;

const padded = (values: number[], filler: number): number[] =>
  Array.from({ length: MAX_BANDS }, (_, i) => values[i] ?? filler);

/** Where each band starts, and how far each channel rises there above the band before. */
export function bandUniforms(bands: Bands, softness: number): Record<string, number[]> {
  const steps = stepsOf(bands);
  const starts = steps.map((_, i) => (steps[i - 1]?.upTo ?? -1e9) + (softness ? 0 : EDGE_MARGIN));
  const rises = (channel: "r" | "g" | "b"): number[] => {
    const levels = steps.map(({ level, color: tint }) => level * ((tint as Color3 | undefined)?.[channel] ?? 1));
    return padded(
      levels.map((level, i) => level - (levels[i - 1] ?? 0)),
      0,
    );
  };
  // A cast shadow takes the last band that lies wholly on the side turned from the light. Even steps give it the one
  // that holds h just below 0.5. It is never the top band, and aiming well inside keeps it clear of anti-aliased edges.
  const turnedAway = typeof bands === "number" ? Math.ceil(bands / 2) : starts.filter((h) => h < 0.501).length - 1;
  const shade = Math.max(0, Math.min(turnedAway, steps.length - 1) - 1);
  const shadeEnd = starts[shade + 1] ?? 0.5;
  const middleOf = (i: number): number => (i > 0 ? (starts[i] + starts[i + 1]) / 2 : (starts[1] ?? 0.5) - 0.2);
  return {
    toonBandEdges: padded(starts, NO_EDGE),
    toonBandReds: rises("r"),
    toonBandGreens: rises("g"),
    toonBandBlues: rises("b"),
    toonTopEdge: [starts[steps.length - 1]],
    // The h of a full shadow, that of a faint one, and the band edge that a shadowed light moves to its terminator.
    toonShadowValues: [
      Math.min(0.499, middleOf(shade)),
      middleOf(Math.min(shade + 1, steps.length - 2)),
      shadeEnd < 0.5 && shade < steps.length - 2 ? shadeEnd : NO_EDGE,
    ],
  };
}

/** Steps a value into flat tones. Even and explicit bands share one shader, so no change of them compiles another. */
export const bands = feature({
  parameters: {
    bands: parameter,
    softness: share(0, "The width of each band edge, as a range of h. At 0 an edge is about a pixel wide."),
  },
  defines: (values) => ({ TOON_BAND_COLORS: stepsOf(values.bands).some((step) => step.color) }),
  uniforms: (values) => bandUniforms(values.bands, values.softness),
  // The ramp gives the same three functions in its own way. "pixel" is how much h changes across one.
  bindings: `
#ifndef TOON_RAMP
// The matrices are indexed in place: as arguments they would be copied, at twice the cost.
fn toonFourBands(i: i32, h: f32, sharpness: f32) -> vec3f {
  let passed: vec4f = clamp(h * sharpness + 0.5 - uniforms.toonBandEdges[i] * sharpness, vec4f(0.0), vec4f(1.0));
  let red: f32 = dot(passed, uniforms.toonBandReds[i]);
#ifdef TOON_BAND_COLORS
  return vec3f(red, dot(passed, uniforms.toonBandGreens[i]), dot(passed, uniforms.toonBandBlues[i]));
#else
  return vec3f(red);
#endif
}
fn toonTone(h: f32, pixel: f32) -> vec3f {
  let sharpness: f32 = 1.0 / max(max(pixel, uniforms.toonSoftness), 0.00001);
  var tone: vec3f = toonFourBands(0, h, sharpness);
  if (uniforms.toonBandEdges[1].x < ${NO_EDGE}.0) {
    tone += toonFourBands(1, h, sharpness) + toonFourBands(2, h, sharpness) + toonFourBands(3, h, sharpness);
  }
  return tone;
}
fn toonTopShare(h: f32, pixel: f32) -> f32 {
  return toonEdge(h - uniforms.toonTopEdge, max(pixel, uniforms.toonSoftness));
}
fn toonDarkestTone() -> vec3f {
  return vec3f(uniforms.toonBandReds[0].x, uniforms.toonBandGreens[0].x, uniforms.toonBandBlues[0].x);
}
#endif`,
});

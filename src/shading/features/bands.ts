import { group } from "../../options/group.js";
import { type Parameter, refuse } from "../../options/parameter.js";
import { number } from "../../options/values.js";
import { feature } from "../feature.js";

/** One explicit band: `level` holds for h above the band before, up to and including `upTo`. The last needs no `upTo`. */
export interface Band {
  readonly upTo?: number;
  readonly level: number;
}

/** A number of even steps, or explicit ones. */
export type Bands = number | readonly Band[];

const MAX_BANDS = 16;

// A flat face often sits exactly on an edge, as a wall does under a sky. Without a margin, rounding would speckle it.
const EDGE_MARGIN = 0.0004;

const count = number({ default: 3, min: 1, max: MAX_BANDS, integer: true, help: "A number of even steps." });

const band = group({
  help: "One flat tone.",
  fields: {
    upTo: number({ default: 1, min: 0, max: 1, help: "The half-Lambert value at which the band ends." }),
    level: number({ default: 1, min: 0, max: 4, help: "The share of the light that the band shows." }),
  },
});

function readList(input: readonly Band[], path: string): readonly Band[] {
  let start = -1;
  const list = Array.from(input, (item, i): Band => {
    const { upTo, level } = band.read(item, `${path}[${i}]`);
    const isLast = i === input.length - 1;
    if (item.level === undefined) refuse(`${path}[${i}].level`, band.fields.level.takes, item.level);
    if (isLast ? upTo < 1 : upTo <= start || upTo === 1) {
      const takes = isLast ? "1 or nothing in the last band" : "a number above that of the band before and below 1";
      refuse(`${path}[${i}].upTo`, takes, item.upTo);
    }
    start = upTo;
    return Object.freeze(isLast ? { level } : { upTo, level });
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
  save: (value) => value.map((item) => ({ ...item })),
};

const parameter: Parameter<Bands> = {
  help: "The flat tones: even steps of h = N·L × 0.5 + 0.5, or explicit ones.",
  takes,
  shape: { kind: "either", alternatives: [count, list] },
  default: list.default,
  read: (input, path) => (typeof input === "number" ? count.read(input, path) : list.read(input, path)),
  save: (value) => (typeof value === "number" ? value : list.save(value)),
};

/** The two matrices that `toonBands` takes: where each band starts, and how far it rises above the one before. */
export function packBands(bands: Bands): { edges: number[]; rises: number[] } {
  const steps: readonly Band[] =
    typeof bands === "number"
      ? Array.from({ length: bands }, (_, i) => ({ upTo: (i + 1) / bands, level: (i + 1) / bands }))
      : bands;
  const edges = Array<number>(MAX_BANDS).fill(2);
  const rises = Array<number>(MAX_BANDS).fill(0);
  steps.forEach(({ level }, i) => {
    edges[i] = (steps[i - 1]?.upTo ?? -1e9) + EDGE_MARGIN;
    rises[i] = level - (steps[i - 1]?.level ?? 0);
  });
  return { edges, rises };
}

/** Steps a value into flat levels. Even and explicit bands share one shader, so no change of them compiles another. */
export const bands = feature({
  parameters: { bands: parameter },
  uniforms(values) {
    const { edges, rises } = packBands(values.bands);
    // A little low, so that the shader's own sum of the rises reaches it.
    const top = rises.reduce((sum, rise) => sum + rise, -0.0001);
    return { toonBandEdges: edges, toonBandRises: rises, toonTopLevel: [top] };
  },
  functions: `
fn toonBands(h: f32, edges: mat4x4f, rises: mat4x4f) -> f32 {
  let at: vec4f = vec4f(h);
  var level: f32 = dot(step(edges[0], at), rises[0]);
  if (edges[1].x < 2.0) {
    level += dot(step(edges[1], at), rises[1]) + dot(step(edges[2], at), rises[2]) + dot(step(edges[3], at), rises[3]);
  }
  return level;
}`,
  bindings: `
fn toonBandLevel(h: f32) -> f32 {
  return toonBands(h, uniforms.toonBandEdges, uniforms.toonBandRises);
}`,
});

import type { ToonOptions } from "babylon-toon";
import { lookParameters, type LookValues, readLook, saveLook } from "../../src/look/parameters.js";
import type { Fields, Json } from "../../src/options/parameter.js";
import { type PresetName, PRESETS } from "../../src/options/presets.js";

type Saved = Readonly<Record<string, Json>>;

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The part of `wanted` that differs from any of the others. A group that is off counts as its defaults. */
function differences(fields: Fields, wanted: Saved, others: Saved[]): Saved {
  const changed = Object.keys(wanted).filter((name) => others.some((other) => !isSame(other[name], wanted[name])));
  return Object.fromEntries(
    changed.map((name) => {
      const field = fields[name];
      if (field.shape.kind !== "group" || !wanted[name]) return [name, wanted[name]];
      const groups = others.map((other) => (other[name] || field.save(field.read(true, name))) as Saved);
      const inner = differences(field.shape.fields, wanted[name] as Saved, groups);
      return [name, Object.keys(inner).length > 0 ? inner : true];
    }),
  );
}

/** The fewest options, as JSON, that give `values` when merged over a preset, or over other values. */
export function recipeFor(values: LookValues, under: PresetName | LookValues): ToonOptions {
  const isPreset = typeof under === "string";
  const start = isPreset && under !== "default" ? { preset: under } : {};
  const saved = (options: ToonOptions) => saveLook(readLook(options, isPreset ? undefined : under)) as unknown as Saved;
  const over = (...others: Saved[]) => ({
    ...start,
    ...differences(lookParameters.fields, saveLook(values) as unknown as Saved, others),
  });
  // One option can move another, as a line's mode does its width. The second pass pins those that moved.
  return over(saved(start), saved(over(saved(start))));
}

/** A look file names no preset, so it is given the one that leaves the least to say. */
export function nearestPreset(values: LookValues): PresetName {
  const presets = Object.keys(PRESETS) as PresetName[];
  const lengths = presets.map((preset) => JSON.stringify(recipeFor(values, preset)).length);
  return presets[lengths.indexOf(Math.min(...lengths))];
}

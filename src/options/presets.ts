import { choice } from "./values.js";

/** Named sets of options, in the shape that `applyToon` takes. A preset is only data: users can write the same. */
export const PRESETS = {
  default: {},
  anime: {
    bands: [{ upTo: 0.56, level: 0.6 }, { level: 1 }],
    shade: { color: "#bbaec9" },
    specular: { color: "#211f1b", size: 0.22 },
    rim: { color: "#4d463d", threshold: 0.3, bias: 0.7, lit: 1 },
    outline: { width: 1.75, albedo: { brightness: 0.28 } },
  },
  comic: {
    bands: [{ upTo: 0.36, level: 0.8, color: "#e6dcff" }, { upTo: 0.62, level: 0.92 }, { level: 1.12 }],
    specular: { color: "#3d3a33", size: 0.16 },
    hatching: { pattern: "dots", spacing: 5, color: "#1c1238", start: 1, end: 0 },
    outline: { width: 3.5, color: "#0c0814", creases: { angle: 60, width: 0.35 } },
  },
  manga: {
    bands: [{ upTo: 0.56, level: 0.6 }, { level: 1.15 }],
    hatching: { pattern: "dots", spacing: 4, color: "#000000", start: 0.66, end: 0.06, wash: 1 },
    outline: { width: 2.5, color: "#000000", creases: { angle: 60, width: 0.45 } },
  },
  sketch: {
    bands: [{ upTo: 0.4, level: 0.58 }, { upTo: 0.64, level: 0.8 }, { level: 1.1 }],
    softness: 0.1,
    hatching: {
      pattern: "cross",
      spacing: 5,
      color: "#2e2826",
      start: 0.68,
      end: -0.15,
      wobble: 0.8,
      wash: 0.65,
      paper: "#fff8e8",
    },
    outline: { width: 2.25, color: "#2e2826", creases: { angle: 60 }, wobble: { amount: 0.55, length: 45 } },
  },
  unlitOutline: {
    lighting: "unlit",
    outline: { mode: "scale", width: 0.1, color: "#000000" },
  },
  fresnelInk: {
    bands: [{ upTo: 0.7, level: 0.3 }, { level: 1 }],
    lights: "summed",
    rim: { mode: "ink", color: "#000000", threshold: 0.2 },
    outline: false,
  },
  halfLambert: {
    bands: 5,
    lights: "summed",
    outline: { mode: "object", width: 0.01, color: "#000000" },
  },
  lambertOutline: {
    lighting: "lambert",
    lights: "summed",
    outline: { mode: "object", width: 0.01, color: "#000000" },
  },
} as const;

/** The name of a preset. */
export type PresetName = keyof typeof PRESETS;

/** The `preset` option. */
export const preset = /*#__PURE__*/ choice({
  choices: /*#__PURE__*/ Object.keys(PRESETS) as PresetName[],
  default: "default",
  help: "A named set of options. The other options merge over it.",
});

interface Reader<Value, Input> {
  readonly fields: object;
  read(input: Input, path: string, current?: Value): Value;
}

/**
 * Checks `input` and merges it over `current` or, if it names a preset, over that preset. The parts of the preset that
 * `parameters` does not declare are left out, so each half of the library takes its own.
 */
export function readWithPreset<Value, Input extends object>(
  parameters: Reader<Value, Input>,
  input: Input & { readonly preset?: PresetName },
  current?: Value,
): Value {
  if (!("preset" in Object(input))) return parameters.read(input, "", current);
  const { preset: name, ...rest } = input;
  if (name !== undefined) {
    const known = Object.entries(PRESETS[preset.read(name, "preset")]).filter(([key]) => key in parameters.fields);
    current = parameters.read(Object.fromEntries(known) as Input, "");
  }
  return parameters.read(rest as Input, "", current);
}

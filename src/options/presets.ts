import { choice } from "./values.js";

/** Named sets of options, in the shape that `applyToon` takes. A preset is only data: users can write the same. */
export const PRESETS = {
  default: {},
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

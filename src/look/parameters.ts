import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { checkVersion, FORMAT_VERSION } from "../options/format.js";
import { group, switchable } from "../options/group.js";
import { type InputOf, type Json, type Parameter, refuse, type ValueOf } from "../options/parameter.js";
import { preset, readWithPreset } from "../options/presets.js";
import { flag, number } from "../options/values.js";
import { outlineParameters } from "../outline/parameters.js";
import { shadingParameters, type ShadingValues } from "../shading/parameters.js";

const exclude: Parameter<((mesh: AbstractMesh) => boolean) | null> = {
  help: "Picks the meshes that get no ink and do not bring their material in. Not saved.",
  takes: "a function of a mesh, or null",
  shape: { kind: "function" },
  default: null,
  read: (input, path) => (input === null || typeof input === "function" ? input : refuse(path, exclude.takes, input)),
  save: () => null,
};

/** Every option of a look. */
export const lookParameters = group({
  help: "Toon shading and ink.",
  fields: {
    version: number({ default: FORMAT_VERSION, min: 1, max: FORMAT_VERSION, help: "The format of a look file." }),
    preset,
    ...shadingParameters.fields,
    outline: switchable(outlineParameters, { default: true }),
    replaceAuthored: flag({
      default: false,
      help: "Also covers authored materials, such as MToon's, and their meshes.",
    }),
    exclude,
  },
});

/** The options of `applyToon` and `look.set`. */
export type ToonOptions = InputOf<typeof lookParameters>;

/** A look as JSON: a format version, and every option that can be saved. */
export type LookFile = Omit<ToonOptions, "preset" | "exclude"> & { readonly version: number };

/** A look's options, checked and complete, with the shading ones also gathered for the plugins to share. */
export type LookValues = ValueOf<typeof lookParameters> & { readonly shading: ShadingValues };

/** Options as they are, or parsed from the text of a look file. */
export function parseLook(input: ToonOptions | string): ToonOptions {
  const options = typeof input === "string" ? parseJson(input) : input;
  if (!("$schema" in Object(options))) return options;
  // A file may name its JSON Schema, for editors.
  return Object.fromEntries(Object.entries(options).filter(([name]) => name !== "$schema"));
}

function parseJson(text: string): ToonOptions {
  try {
    // Trimming also drops a byte-order mark.
    return JSON.parse(text.trim()) as ToonOptions;
  } catch (cause) {
    throw new Error(`babylon-toon: Options given as text must be a look file. ${(cause as Error).message}`, { cause });
  }
}

/** Checks options and merges them over `current`. */
export function readLook(options: ToonOptions, current?: LookValues): LookValues {
  checkVersion(options, "This look");
  const values = readWithPreset(lookParameters, options, current);
  const names = Object.keys(shadingParameters.fields) as (keyof ShadingValues)[];
  const shading =
    current && names.every((name) => values[name] === current[name])
      ? current.shading
      : shadingParameters.read(Object.fromEntries(names.map((name) => [name, values[name]])), "");
  return {
    ...values,
    shading,
    // Always a copy of the look's own, so that it can be told from a line that the user asked for.
    outline:
      values.outline === current?.outline
        ? values.outline
        : values.outline && outlineParameters.read({ ...values.outline }, ""),
    // A preset says how things look, not which things.
    exclude: options.exclude === undefined && current ? current.exclude : values.exclude,
    replaceAuthored: options.replaceAuthored ?? current?.replaceAuthored ?? false,
  };
}

/** Writes every value out, so that a file keeps its look if a preset or a default changes. */
export function saveLook(values: LookValues): LookFile {
  const file = { ...(lookParameters.save(values) as Record<string, Json>) };
  delete file.preset;
  delete file.exclude;
  return file as unknown as LookFile;
}

import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Fields } from "../options/parameter.js";
import type { TextureSource } from "../options/texture.js";
import { FEATURES, shadingParameters, type ShadingValues } from "./parameters.js";

/** What a set of options gives the shader. Every set gives the same defines, and the uniforms of what is on. */
export interface ShaderInputs {
  readonly defines: Record<string, boolean>;
  readonly uniforms: Record<string, readonly number[]>;
  readonly textures: Record<string, TextureSource | null>;
}

/** `toonRimMode` gives `TOON_RIM_MODE`. */
export const defineName = (path: string): string => path.replace(/\B[A-Z]/g, "_$&").toUpperCase();

/** `values` is false inside a group that is switched off. */
function collect(
  inputs: ShaderInputs,
  prefix: string,
  fields: Fields,
  values: Record<string, unknown> | false,
  unused = inputs.uniforms,
): void {
  const uniforms = values ? inputs.uniforms : unused;
  for (const [key, { shape, default: initial }] of Object.entries(fields)) {
    const name = prefix + key[0].toUpperCase() + key.slice(1);
    const value = values ? values[key] : initial;
    if (shape.kind === "number") uniforms[name] = [value];
    if (shape.kind === "vector") uniforms[name] = value;
    if (shape.kind === "color") uniforms[name] = (value as Color3).asArray();
    if (shape.kind === "texture") inputs.textures[name] = value;
    if (["flag", "group", "texture"].includes(shape.kind)) inputs.defines[defineName(name)] = !!(values && value);
    if (shape.kind === "group") collect(inputs, name, shape.fields, values && value, unused);
    if (shape.kind === "choice") {
      for (const option of shape.choices) inputs.defines[defineName(`${name}_${option}`)] = values && value === option;
    }
  }
}

const known = new WeakMap<ShadingValues, ShaderInputs>();

/** Derives the defines and uniforms from the declarations, once for all materials that share the values. */
export function shaderInputsOf(values: ShadingValues): ShaderInputs {
  let inputs = known.get(values);
  if (!inputs) {
    known.set(values, (inputs = { defines: {}, uniforms: {}, textures: {} }));
    collect(inputs, "toon", shadingParameters.fields, values, {});
    for (const feature of FEATURES) {
      Object.assign(inputs.defines, feature.defines?.(values));
      Object.assign(inputs.uniforms, feature.uniforms?.(values));
    }
    inputs.defines.TOON_READS_UVS =
      Object.values(inputs.textures).some(Boolean) || FEATURES.some((feature) => feature.readsUVs?.(values));
  }
  return inputs;
}

/** The inputs of the default options, for their names. */
export const defaultInputs = (): ShaderInputs => shaderInputsOf(shadingParameters.default);

/** Every uniform that any options can give, with a value of its size. */
export function declaredUniforms(): ShaderInputs["uniforms"] {
  const inputs: ShaderInputs = {
    defines: {},
    uniforms: { ...defaultInputs().uniforms, toonPixelSize: [1], toonTime: [0] },
    textures: {},
  };
  collect(inputs, "toon", shadingParameters.fields, false);
  for (const name in inputs.textures) inputs.uniforms[`${name}Layout`] = Array<number>(16).fill(0);
  return inputs.uniforms;
}

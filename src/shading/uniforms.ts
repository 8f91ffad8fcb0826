import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { ShaderInputs } from "./shaderInputs.js";

type Uniforms = ShaderInputs["uniforms"];

/** Declares uniforms to Babylon, with the types that their lengths give. */
export function declareUniforms(uniforms: Uniforms): ReturnType<MaterialPluginBase["getUniforms"]> {
  const ubo = Object.entries(uniforms).map(([name, { length: size }]) => ({
    name,
    size,
    type: size === 1 ? "float" : size === 16 ? "mat4" : `vec${size}`,
  }));
  // Used by engines that have no uniform buffers.
  const plain = ubo.map(({ name, type }) => `uniform ${type} ${name};`).join("\n");
  return { ubo, vertex: plain, fragment: plain };
}

const written = /*#__PURE__*/ new WeakMap<UniformBuffer, Uniforms>();

/** Writes uniforms, unless the buffer holds them already. */
export function bindUniforms(buffer: UniformBuffer, uniforms: Uniforms): void {
  if (buffer.useUbo && written.get(buffer) === uniforms) return;
  written.set(buffer, uniforms);
  for (const name in uniforms) {
    const value = uniforms[name];
    if (value.length === 1) buffer.updateFloat(name, value[0]);
    else if (value.length === 3) buffer.updateFloat3(name, value[0], value[1], value[2]);
    else if (value.length === 4) buffer.updateFloat4(name, value[0], value[1], value[2], value[3]);
    else buffer.updateMatrices(name, value as unknown as Float32Array);
  }
}

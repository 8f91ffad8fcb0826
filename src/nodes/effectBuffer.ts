import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { numbered } from "./surfaceCode.js";

type Setter = (name: string, a: unknown, b?: unknown, c?: unknown, d?: unknown) => void;

/** Presents an effect as the uniform buffer that the plugin's code writes to, under one block's names. */
export function bufferFor(id: number): (effect: Effect) => UniformBuffer {
  const names: Record<string, string> = {};
  const buffer: Record<string, Setter> = {};
  let target: Record<string, Setter>;
  for (const kind of ["Float", "Float2", "Float3", "Float4", "Matrices", "Texture"]) {
    const method = `set${kind}`;
    buffer[method] = buffer[`update${kind}`] = (name, a, b, c, d) =>
      target[method]((names[name] ??= numbered(name, id)), a, b, c, d);
  }
  return (effect) => {
    target = effect as never;
    return buffer as never;
  };
}

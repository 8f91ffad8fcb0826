import { bandUniforms, MAX_BANDS } from "../shading/features/bands.js";

const TYPES: Readonly<Record<number, string>> = { 1: "f32", 3: "vec3f", 16: "mat4x4f" };

/**
 * For a count of bands that the graph drives: puts a function in the place of each of the bands' uniforms, and returns
 * their code. Each looks up what the plugin would bind for that count.
 */
export function driveBands(driven: Record<string, string>): string {
  const counts = Array.from({ length: MAX_BANDS }, (_, i) => bandUniforms(i + 1, 0));
  let code = "";
  for (const [name, { length }] of Object.entries(counts[0])) {
    const type = TYPES[length];
    const values = counts.map((uniforms) => `${type}(${uniforms[name].map((value) => value.toFixed(6)).join()})`);
    const fewer = values.slice(0, -1).map((value, i) => `if (toonInBands < ${i + 1.5}) { return ${value}; }\n`);
    code += `fn ${name}Driven() -> ${type} {\n${fewer.join("")}return ${values.at(-1)};\n}\n`;
    driven[name] = `${name}Driven()`;
  }
  return code;
}

/**
 * Every formula is written once, in WGSL as Babylon spells it, and respelled here for WebGL2.
 *
 * This is not a compiler. Shared code keeps to what both languages can say:
 * - every `let`, `var` and `const` names its type, and every declaration has a line of its own;
 * - float literals have a point, and conditions have parentheses;
 * - a texture `foo` is sampled through `fooSampler`;
 * - no pointers, no array constructors, and no `%` on floats.
 */

/** Babylon's `ShaderLanguage`, which is a const enum and so absent from its UMD build. */
export const GLSL = 0;
export const WGSL = 1;

const GLSL_WORDS: Readonly<Record<string, string>> = {
  f32: "float",
  i32: "int",
  u32: "uint",
  vec2f: "vec2",
  vec3f: "vec3",
  vec4f: "vec4",
  vec2i: "ivec2",
  vec3i: "ivec3",
  vec4i: "ivec4",
  mat2x2f: "mat2",
  mat3x3f: "mat3",
  mat4x4f: "mat4",
  dpdx: "dFdx",
  dpdy: "dFdy",
  atan2: "atan",
  inverseSqrt: "inversesqrt",
  textureLoad: "texelFetch",
  toLinearSpaceVec3: "toLinearSpace",
  toGammaSpaceVec3: "toGammaSpace",
  select: "TOON_SELECT",
};

const GLSL_BUILT_INS: Readonly<Record<string, string>> = {
  "vertexInputs.vertexIndex": "gl_VertexID",
  "vertexInputs.instanceIndex": "gl_InstanceID",
  "vertexOutputs.position": "gl_Position",
  "fragmentInputs.position": "gl_FragCoord",
  "fragmentInputs.frontFacing": "gl_FrontFacing",
  "fragmentOutputs.color": "gl_FragColor",
  "fragmentOutputs.fragDepth": "gl_FragDepthEXT",
};

// GLSL's own mix() takes no scalar condition between vectors.
const SELECT_MACRO = "\n#define TOON_SELECT(no,yes,condition) ((condition)?(yes):(no))\n";

const typeFirst = (list: string): string => list.replace(/(\w+): (\w+)/g, "$2 $1");

function toGlsl(wgsl: string): string {
  const glsl = wgsl
    .replace(/@(vertex|fragment)\s+fn main\(.*\) -> \w+/g, "void main(void)")
    .replace(
      /\bfn (\w+)\(([^)]*)\)(?: -> (\w+))?/g,
      (_, name: string, list: string, result = "void") =>
        `${result} ${name}(${typeFirst(list.replace(/\s+/g, " ").replace(/,\s*$/, ""))})`,
    )
    .replace(
      /\bstruct (\w+) \{([^}]*)\};?/g,
      (_, name: string, fields: string) => `struct ${name} {${typeFirst(fields).replaceAll(",", ";")}};`,
    )
    .replace(/\bvar \w+: sampler;/g, "")
    .replace(/\bvar (\w+): texture_2d<f32>/g, "uniform highp sampler2D $1")
    .replace(/\bvar (\w+): texture_2d_array<f32>/g, "uniform highp sampler2DArray $1")
    .replace(/\b(\w+): array<(\w+), (\w+)>/g, "$1[$3]: $2")
    .replace(/\b(?:let|var|var<private>) (\w+(?:\[\w+\])?): (\w+)/g, "$2 $1")
    .replace(/\b(const|uniform|attribute|varying) (\w+(?:\[\w+\])?): (\w+)/g, "$1 $3 $2")
    .replace(/\btextureSample\((\w+), \w+,/g, "texture($1,")
    .replace(/\btextureSampleLevel\((\w+), \w+,/g, "textureLod($1,")
    .replace(/\btextureDimensions\(/g, "textureSize(")
    .replace(
      /\b(?:uniforms|scene|vertexInputs|vertexOutputs|fragmentInputs|fragmentOutputs)\.(\w+)/g,
      (whole, member: string) => GLSL_BUILT_INS[whole] ?? member,
    )
    .replace(/\w+/g, (word) => (Object.hasOwn(GLSL_WORDS, word) ? GLSL_WORDS[word] : word));
  return glsl.includes("TOON_SELECT") ? SELECT_MACRO + glsl : glsl;
}

/** Returns shared shader code in the given Babylon `ShaderLanguage`. */
export function inLanguage(language: number, wgsl: string): string {
  return language === WGSL ? wgsl : toGlsl(wgsl);
}

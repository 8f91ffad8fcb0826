import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { inLanguage, WGSL } from "../../engine/dialect.js";
import { FLAT_FRAGMENT } from "./batched.js";
import { DECLARATIONS, VARYINGS } from "./declarations.js";
import { EXTRUSION } from "./extrusion.js";
import { INK } from "./ink.js";

/** A shader's own text with `main` made an ordinary function, which the ink's `main` calls. */
function demoteMain(source: string): string {
  return source
    .replace(/#version 300 es|#define SHADER_NAME.*/g, "")
    .replace(/\bvoid\s+main\s*\(/, "void toonSourceMain(")
    .replace(/@(vertex|fragment)\s+fn\s+main\s*\(\s*(\w+)[^]*/, (main, stage: string, input: string) =>
      main
        .replace(/^[^{]*/, "fn toonSourceMain()")
        .replace(new RegExp(`\\b${input}\\.`, "g"), `${stage}Inputs.`)
        .replace(/\breturn\s+(vertex|fragment)Outputs\b/g, "return"),
    );
}

const COMPONENTS = ["x", "x", "xy", "xyz", "xyzw"];

/**
 * The material path's vertex shader. It runs the material's own on up to four vertices, whose attributes it reads
 * from the heap in place of vertex buffers, and extrudes from where they land.
 *
 * @param pulled The attributes in the heap, in order. With a width map, one more follows them.
 */
export function derivedVertex(source: Effect, pulled: readonly string[]): string {
  const language = source.shaderLanguage;
  let code = demoteMain(source.vertexSourceCodeBeforeMigration).replace(
    /\bgl_VertexID\b|\bvertexInputs\.vertexIndex\b/g,
    "toonVertexIndex",
  );
  let variables = `var<private> toonVertexIndex: ${language === WGSL ? "u32" : "i32"};\n`;
  let loads = "";
  pulled.forEach((name, slot) => {
    const variable = language === WGSL ? `toonIn_${name}` : name;
    const declaration =
      language === WGSL
        ? `\\battribute\\s+${name}\\s*:\\s*([^;]+);`
        : `(?:\\battribute|(?:layout\\s*\\([^)]*\\)\\s*)?\\bin)\\s+(?:(?:high|medium|low)p\\s+)?(\\w+)\\s+${name}\\s*;`;
    const type = new RegExp(declaration).exec(code)?.[1].trim();
    if (!type) return;
    code = code
      .replace(new RegExp(declaration, "g"), "")
      .replace(new RegExp(`\\bvertexInputs\\.${name}\\b`, "g"), variable);
    variables += `var<private> ${variable}: ${type};\n`;
    loads += `${variable} = ${type}(toonAttribute(${slot}).${COMPONENTS[Number(/vec(\d)/.exec(type)?.[1] ?? 1)]});\n`;
  });

  const path = `
// The address of the attributes, and the number of vertices.
uniform toonAttributes: vec2f;
#ifdef TOON_WIDTH_TEXTURE
var toonWidthMap: texture_2d<f32>;
var toonWidthMapSampler: sampler;
uniform toonWidthMatrix: mat4x4f;
#endif
var<private> toonVertex: i32;

fn toonAttribute(slot: i32) -> vec4f {
  return toonFromHeap(i32(uniforms.toonAttributes.x) + slot * i32(uniforms.toonAttributes.y) + toonVertex);
}

fn toonPlace(vertex: i32) -> vec3f {
  toonVertex = vertex;
  toonVertexIndex = ${language === WGSL ? "u32" : "i32"}(toonFromHeap(toonVertices + vertex).z);
  ${loads}
  toonSourceMain();
  // Back from clip space. Under perspective that needs no z, which logarithmic depth has changed.
  let clip: vec4f = vertexOutputs.position;
  let lens: mat4x4f = uniforms.toonProjection;
  let z: f32 = select((clip.z - lens[3].z) / lens[2].z, clip.w / lens[2].w, lens[2].w != 0.0);
  return vec3f((clip.xy - lens[2].xy * z - lens[3].xy) / vec2f(lens[0].x, lens[1].y), z);
}

fn toonNeighbours(vertex: i32) -> vec3i {
  return vec3i(2, vec2i(toonFromHeap(toonVertices + vertex).xy));
}

fn toonDirection(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
  let toObject: mat3x3f = toonCofactors();
  let along: vec3f = toonUnit(toObject * (b - a)) * uniforms.toonDraw.w;
  let facing: vec3f = toonUnit(cross(along, toonUnit(toObject * (c - a)) * uniforms.toonDraw.w));
  return mat3x3f(along, cross(facing, along), facing) * toonUnpack(toonFromHeap(toonVertices + toonVertex).w);
}

fn toonWidthFactor(channel: i32) -> f32 {
  var factors: vec4f = vec4f(1.0);
#ifdef TOON_WIDTH_MAP
  factors = toonAttribute(${pulled.length});
#endif
#ifdef TOON_WIDTH_TEXTURE
#ifdef TOON_UV_ANIMATION
  // The shading half's plugin declares this in the material's shader.
  factors = vec4f(toonMovedUv(factors.xy, factors.xy), 0.0, 0.0);
#endif
  factors = textureSampleLevel(toonWidthMap, toonWidthMapSampler, (uniforms.toonWidthMatrix * vec4f(factors.xy, 1.0, 0.0)).xy, 0.0);
#endif
  return factors[channel];
}`;
  return inLanguage(language, variables) + code + inLanguage(language, DECLARATIONS + path + EXTRUSION);
}

/** Where Babylon's own materials have their albedo, and what it is as seen on screen. */
const ALBEDO_HOOKS = [
  { sign: "albedoOpacityOut.surfaceAlbedo", albedo: "toGammaSpaceVec3(surfaceAlbedo)" },
  { sign: "vDiffuseColor", albedo: "baseColor.rgb * diffuseColor" },
];

/** The material path's fragment shader: flat ink, or ink over the material's own result, holes included. */
export function derivedFragment(source: Effect, keepsSurface: boolean): string {
  const language = source.shaderLanguage;
  if (!keepsSurface) return inLanguage(language, FLAT_FRAGMENT);
  const own = source.fragmentSourceCodeBeforeMigration;
  const albedo = ALBEDO_HOOKS.find(({ sign }) => own.includes(sign))?.albedo;
  const hook = "#define CUSTOM_FRAGMENT_BEFORE_LIGHTS";
  const code = demoteMain(own)
    .replace(hook, albedo ? inLanguage(language, `toonAlbedo = ${albedo};\n${hook}`) : hook)
    .replace(/\bgl_FragColor\b|\bfragmentOutputs\.color\b/g, "toonSurfaceColor")
    .replace(/^\s*(?:layout\s*\([^)]*\)\s*)?out\s+(?:\w+p\s+)?vec4\s+(\w+)\s*;\s*$/gm, "\n#define $1 toonSurfaceColor")
    // The ink is lit as the outside of the surface is.
    .replace(/\bgl_FrontFacing\b|\bfragmentInputs\.frontFacing\b/g, "true");
  const results = inLanguage(language, "var<private> toonAlbedo: vec3f;\nvar<private> toonSurfaceColor: vec4f;\n");
  return (language === WGSL ? "" : "precision highp float;\n") + results + code + inLanguage(language, VARYINGS + INK);
}

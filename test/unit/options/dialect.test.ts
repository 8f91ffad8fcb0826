import { GLSL, inLanguage, WGSL } from "../../../src/engine/dialect.js";

test("WGSL is left as written", () => {
  expect(inLanguage(WGSL, "let a: f32 = uniforms.b;")).toBe("let a: f32 = uniforms.b;");
});

test.each([
  ["let a: vec3f = vec3f(1.0);", "vec3 a = vec3(1.0);"],
  ["var<private> a: f32;", "float a;"],
  ["const A: i32 = 2;", "const int A = 2;"],
  ["uniform steps: array<vec4f, 4>;", "uniform vec4 steps[4];"],
  ["fn f(a: f32, b: vec2f) -> mat3x3f {", "mat3 f(float a, vec2 b) {"],
  ["fn f(\na: f32,\n) {", "void f( float a) {"],
  ["struct P { a: f32, b: vec4f, }", "struct P { float a; vec4 b; };"],
  ["var map: texture_2d<f32>;var mapSampler: sampler;", "uniform highp sampler2D map;"],
  ["textureSampleLevel(map, mapSampler, uv, 0.0)", "textureLod(map, uv, 0.0)"],
  ["vertexOutputs.position = scene.viewProjection * p;", "gl_Position = viewProjection * p;"],
  ["dpdx(myf32) + constructor", "dFdx(myf32) + constructor"],
])("%j is respelled for WebGL2", (wgsl, glsl) => {
  expect(inLanguage(GLSL, wgsl)).toBe(glsl);
});

test("select brings its macro along", () => {
  expect(inLanguage(GLSL, "select(a, b, c)")).toMatch(/#define TOON_SELECT\(.*\nTOON_SELECT\(a, b, c\)$/);
});

import { ROW_TEXELS } from "./layout.js";

const fetchFrom = (name: string, texture: string): string => `
fn ${name}(address: i32) -> vec4f {
  let row: u32 = u32(address) / ${ROW_TEXELS}u;
  return textureLoad(${texture}, vec2i(address - i32(row) * ${ROW_TEXELS}, i32(row)), 0);
}`;

/** What both stages of both paths share. */
export const VARYINGS = `
varying toonColor: vec4f;
#ifdef TOON_ROUND
// Distances past a fin's two ends and across it, in widths, and 1: all times w, to interpolate evenly on screen.
varying toonCap: vec4f;
#endif
#ifdef TOON_WHERE
// The position in the view, and whether fog applies.
varying toonWhere: vec4f;
#endif
#ifdef LOGARITHMICDEPTH
uniform toonLogDepth: f32;
varying toonDepth: f32;
#endif
#ifdef TOON_WOBBLE
varying toonWobble: vec4f;
#endif
#ifdef TOON_SURFACE
varying toonSurface: vec3f;
#endif
`;

/** Comes before a path's own code, which uses it. */
export const DECLARATIONS = `${VARYINGS}
var toonHeap: texture_2d<f32>;
var toonTable: texture_2d<f32>;
uniform toonProjection: mat4x4f;
// CSS pixels for one unit of the view in x and y at w = 1, the near plane, and the size of a device pixel.
uniform toonLens: vec4f;
// The first entry, entries for each instance, the number of the first quad corner, and -1 where mirrored.
uniform toonDraw: vec4f;
#ifdef TOON_THIN
// A draw's thinning, how far the mesh reaches in radii, the first corner of the fins that only round, and the sign of
// its instances' determinants, or 0 if it draws them all.
uniform toonThin: vec4f;
// The centre and half-sizes of the mesh's box.
uniform toonThinCentre: vec3f;
uniform toonThinHalf: vec3f;
#ifndef TOON_DERIVED
attribute world0: vec4f;
attribute world1: vec4f;
attribute world2: vec4f;
attribute world3: vec4f;
#endif
#endif
var<private> toonFlags: i32;
var<private> toonVertices: i32;
var<private> toonRig: vec4f;
var<private> toonWidth: f32;
var<private> toonCorner: vec3f;
var<private> toonRecordMatrix: mat4x4f;
// From the current vertex's object space to the view. Vectors multiply from the left.
var<private> toonMatrix: mat4x4f;
${fetchFrom("toonFromHeap", "toonHeap")}
${fetchFrom("toonFromTable", "toonTable")}

fn toonRows(address: i32) -> mat4x4f {
  return mat4x4f(toonFromTable(address), toonFromTable(address + 1), toonFromTable(address + 2), vec4f(0.0, 0.0, 0.0, 1.0));
}

fn toonUnpack(bits: f32) -> vec3f {
  let high: f32 = floor(bits / 4096.0);
  let folded: vec2f = vec2f(high, bits - high * 4096.0) / 2047.0 - 1.0;
  let z: f32 = 1.0 - abs(folded.x) - abs(folded.y);
  return vec3f(folded + sign(folded) * min(z, 0.0), z);
}

// Carries normals as the matrix carries points, up to a factor, which is negative under a mirror.
fn toonCofactors() -> mat3x3f {
  let x: vec3f = toonMatrix[0].xyz;
  let y: vec3f = toonMatrix[1].xyz;
  let z: vec3f = toonMatrix[2].xyz;
  return mat3x3f(cross(y, z), cross(z, x), cross(x, y));
}

fn toonUnit(v: vec3f) -> vec3f {
  let largest: f32 = max(max(abs(v.x), abs(v.y)), abs(v.z));
  return select(v, normalize(v / largest), largest > 0.0);
}

fn toonClipW(p: vec3f) -> f32 {
  return uniforms.toonProjection[2].w * p.z + uniforms.toonProjection[3].w;
}

// The line of sight through a point.
fn toonRay(p: vec3f) -> vec3f {
  return select(vec3f(0.0, 0.0, 1.0), p, uniforms.toonProjection[2].w != 0.0);
}

fn toonOrigin() -> vec3f {
  return vec3f(toonRecordMatrix[0].w, toonRecordMatrix[1].w, toonRecordMatrix[2].w);
}

fn toonShift(p: vec3f, pixels: vec2f) -> vec3f {
  return p + vec3f(pixels * toonClipW(p) / uniforms.toonLens.xy, 0.0);
}

fn toonOnScreen(p: vec3f) -> vec2f {
  return p.xy * uniforms.toonLens.xy / toonClipW(p);
}

// How much one object unit measures in the view, across a plane with this normal.
fn toonStretch(facing: vec3f) -> f32 {
  return length((toonMatrix * vec4f(facing, 0.0)).xyz);
}
`;

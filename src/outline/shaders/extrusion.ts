import { ROW_TEXELS } from "../store/dataTexture.js";
import {
  FOGGED,
  OBJECT,
  PIXELS,
  RIGGED,
  ROUND_CAPS_FROM,
  ROUNDED_FROM,
  SCALE,
  STYLED,
  TWO_SIDED,
  UNSHIFTED,
  WORLD,
} from "./layout.js";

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
// A draw's thinning, how far the mesh reaches from its origin, and the first corner of the fins that only round.
uniform toonThin: vec3f;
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
`;

/**
 * Turns a vertex of a hull face, or a corner of a fin, into a position on screen. A path supplies:
 * - `toonPlace(vertex)`: the vertex's position in the view;
 * - `toonNeighbours(vertex)`: how many other vertices its direction needs, and their numbers;
 * - `toonDirection(a, b, c)`: the direction in object space of the vertex last placed, from it and those neighbours;
 * - `toonWidthFactor(channel)`: its own share of the width.
 */
export const EXTRUSION = `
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

// The functions below return the moved point, and how far to set it back.
fn toonPushFace(p: vec3f, direction: vec3f, width: f32) -> vec4f {
  let mode: i32 = toonFlags & 3;
  let outward: vec3f = toonUnit(direction * toonCofactors()) * uniforms.toonDraw.w;
  if (mode == ${PIXELS}) {
    let ray: vec3f = normalize(toonRay(p));
    let away: f32 = dot(outward, ray);
    let sideways: vec3f = outward - ray * away;
    // The full width for any direction within 45 degrees of the silhouette's, which coarse meshes need.
    let reach: f32 = min(1.0, length(sideways) * 1.41);
    let heading: vec2f = toonUnit(vec3f(sideways.xy / uniforms.toonLens.xy, 0.0)).xy;
    let size: f32 = abs(width * toonClipW(p) / uniforms.toonLens.y);
    return vec4f(toonShift(p, heading * reach * width) + ray * max(away, 0.0) * size, size);
  }
  if (mode == ${SCALE}) {
    return vec4f(mix(toonOrigin(), p, 1.0 + width), 0.0);
  }
  let offset: vec3f = select(outward, (vec4f(toonUnit(direction), 0.0) * toonMatrix).xyz, mode == ${OBJECT}) * width;
  return vec4f(p + offset, length(offset));
}

// Slides an end of an edge up to the near plane, behind which it has no place on screen.
fn toonInFront(p: vec3f, other: vec3f) -> vec3f {
  let near: f32 = uniforms.toonLens.z;
  return select(p, mix(p, other, (near - p.z) / (other.z - p.z)), p.z < near);
}

// A negative distance says that the fin stays shut.
fn toonOpenFin(own: vec3f, other: vec3f, c: vec3f, d: vec3f, quad: vec4f, corner: i32, width: f32) -> vec4f {
  let isB: bool = (corner & 1) == 1;
  // Both ends must decide alike, so they reckon from A.
  let a: vec3f = select(own, other, isB);
  let b: vec3f = select(other, own, isB);
  // The normal of the plane through the eye and the edge. A face on its side is anticlockwise on screen.
  let left: vec3f = toonUnit(cross(toonRay(a), b - a));
  let sides: vec2f = vec2f(dot(left, toonUnit(c - a)), dot(left, toonUnit(d - a)));
  let isCrease: bool = quad.z < 0.0;
  let inside: f32 = select(-1.0, 1.0, sides.x + sides.y > 0.0);
  let isTwoSided: bool = (toonFlags & ${TWO_SIDED}) != 0;
  let isFront: bool = sides.x * uniforms.toonDraw.w < 0.0;
  // A face seen exactly edge-on counts as being on either side, or rounding would open neither of its edges.
  let isSilhouette: bool = min(sides.x * inside, sides.y * inside) > -0.0001 && abs(sides.x + sides.y) > 0.00001;
  let isOpen: bool = select(
    isSilhouette && (quad.y > 0.0 || isTwoSided || isFront),
    !isSilhouette && (isTwoSided || isFront),
    isCrease
  );
  if (!isOpen || max(a.z, b.z) <= uniforms.toonLens.z) {
    return vec4f(-1.0);
  }

  let mode: i32 = toonFlags & 3;
  let p: vec3f = toonInFront(own, other);
  let w: f32 = toonClipW(p);
  let isOuter: bool = (corner == 1 || corner == 2) == (inside * uniforms.toonDraw.w < 0.0);
  if (mode == ${SCALE} && !isCrease) {
    return vec4f(select(p, mix(toonOrigin(), p, 1.0 + width), isOuter), 0.0);
  }
  let pixelSize: f32 = w / abs(uniforms.toonLens.y);
  let size: f32 = width * select(select(1.0, toonStretch(left), mode >= ${OBJECT}), pixelSize, mode == ${PIXELS});
  let pixels: f32 = max(size / pixelSize, 0.000001);
#ifdef TOON_WOBBLE
  let isRound: bool = true;
#else
  // From the record's width, so that the four corners agree.
  let isRound: bool = toonWidth * select(abs(uniforms.toonLens.y) * select(toonStretch(left), 1.0, mode == ${WORLD}) / toonClipW(toonInFront(a, b)), 1.0, mode == ${PIXELS}) > ${ROUND_CAPS_FROM}.0 * uniforms.toonLens.w;
#endif
  let across: vec2f = toonUnit(vec3f(left.xy / abs(uniforms.toonLens.xy), 0.0)).xy;
  let along: vec2f = vec2f(across.y, -across.x) * select(-1.0, 1.0, isB);
  // The inner side starts just under the body, so that no pixel falls between them.
  let depth: f32 = select(select(-0.08 * uniforms.toonLens.w / pixels, -1.0, isCrease), 1.0, isOuter);
  // Slanted ends keep two fins that meet at any angle within a tenth of a width of a round corner.
  var overhang: f32 = select(1.05, 0.5, isOuter || isCrease);
#ifdef TOON_ROUND
  if (isRound) {
    overhang = 1.0;
    let pastOther: f32 = -1.0 - distance(toonOnScreen(p), toonOnScreen(toonInFront(other, own))) / pixels;
    toonCorner = vec3f(select(vec2f(1.0, pastOther), vec2f(pastOther, 1.0), isB), depth);
  }
#endif
  // A crease lies on the surface, so it comes forward instead.
  toonRig.w -= select(0.0, 4.0 * size, isCrease);
  return vec4f(toonShift(p, (along * overhang - across * inside * depth) * pixels), size);
}

fn toonExtrude() {
  vertexOutputs.position = vec4f(2.0, 2.0, 2.0, 1.0);
  let entry: vec4i = vec4i(toonFromTable(i32(uniforms.toonDraw.x) + i32(uniforms.toonDraw.y) * i32(vertexInputs.instanceIndex)));
  let quadCorner: i32 = i32(vertexInputs.vertexIndex) - i32(uniforms.toonDraw.z);
  if (entry.x < 0 || quadCorner >= 4 * entry.z) {
    return;
  }
  toonVertices = entry.w;
  toonRecordMatrix = toonRows(entry.x);
  let ink: vec4f = toonFromTable(entry.x + 3);
  toonFlags = i32(ink.w);
  var width: f32 = ink.z;
#ifdef TOON_THIN
  let thin: mat4x4f = mat4x4f(vertexInputs.world0, vertexInputs.world1, vertexInputs.world2, vertexInputs.world3);
  toonRecordMatrix = transpose(thin) * toonRecordMatrix;
  let x: vec3f = toonRecordMatrix[0].xyz;
  let y: vec3f = toonRecordMatrix[1].xyz;
  let z: vec3f = toonRecordMatrix[2].xyz;
  let scales: vec3f = x * x + y * y + z * z;
  let scale: f32 = sqrt(max(max(scales.x, scales.y), scales.z));
  let centre: vec4f = uniforms.toonProjection * vec4f(toonOrigin(), 1.0);
  let apparent: f32 = uniforms.toonThin.x * scale / centre.w;
  width *= select(1.0, min(apparent, 1.0), apparent > 0.0);
  // Nothing culls thin instances before this, so leave early where there is nothing to draw.
  let isInPixels: bool = (toonFlags & 3) == ${PIXELS};
  let margin: f32 = uniforms.toonThin.y * scale * (2.0 + abs(uniforms.toonProjection[0].x) + abs(uniforms.toonProjection[1].y));
  let isOutOfView: bool = isInPixels && max(abs(centre.x), abs(centre.y)) > 1.1 * centre.w + margin;
  let isTooFine: bool = isInPixels && f32(quadCorner) >= uniforms.toonThin.z && width < ${ROUNDED_FROM}.0 * uniforms.toonLens.w;
  // Mirrored instances have a draw of their own.
  if (isOutOfView || isTooFine || dot(cross(x, y), z) * uniforms.toonDraw.w < 0.0) {
    return;
  }
#endif
  toonWidth = width;
  toonMatrix = toonRecordMatrix;
  let corner: i32 = quadCorner & 3;
  var quad: vec4f = vec4f(f32(vertexInputs.vertexIndex) + 1.0);
  if (quadCorner >= 0) {
    quad = toonFromHeap(entry.y + (quadCorner >> 2u));
  }
#ifdef TOON_FINS
  let isFin: bool = quad.x < 0.0;
#else
  let isFin: bool = false;
#endif
  toonRig = vec4f(0.0);
  if ((toonFlags & ${RIGGED | STYLED}) != 0) {
    toonRig = toonFromTable(entry.x + 4);
  }

  // The vertex itself is placed last, so that what a material's shader outputs is its own.
  var order: vec4i = vec4i(abs(select(quad, quad.yxzw, (corner & 1) == 1))) - 1;
  var count: i32 = 4;
  if (!isFin) {
    let vertex: i32 = i32(select(select(quad.x, quad.y, corner == 1), select(quad.z, quad.w, corner == 3), corner > 1)) - 1;
    let neighbours: vec3i = toonNeighbours(vertex);
    order = vec4i(vertex, neighbours.yz, 0);
    count = neighbours.x + 1;
  }
  var a: vec3f = vec3f(0.0);
  var b: vec3f = a;
  var c: vec3f = a;
  var d: vec3f = a;
  for (var i: i32 = count - 1; i >= 0; i--) {
    d = c;
    c = b;
    b = a;
    a = toonPlace(select(select(order.x, order.y, i == 1), select(order.z, order.w, i == 3), i > 1));
  }

  var sketch: vec4f = vec4f(0.0, 1.0, 0.0, 0.0);
  var tint: vec4f = vec4f(0.0);
  if ((toonFlags & ${STYLED}) != 0) {
    let style: vec4f = toonFromTable(entry.x + 5);
    sketch = toonFromTable(entry.x + 6);
    tint = toonFromTable(entry.x + 7);
    width *= clamp((style.y - length(a)) / max(style.y - style.x, 0.000001), 0.0, 1.0);
    width *= select(1.0, style.z, quad.z < 0.0) * (1.0 + sketch.x) * toonWidthFactor(i32(tint.z));
  }

  toonCorner = vec3f(0.0);
  var moved: vec4f;
  if (isFin) {
    moved = toonOpenFin(a, b, c, d, quad, corner, width);
  } else {
    moved = toonPushFace(a, toonDirection(a, b, c), width);
  }
  if (moved.w < 0.0) {
    vertexOutputs.position = vec4f(2.0, 2.0, 2.0, 1.0);
    return;
  }
  // Even ink of no width is set back a little, or it would fight a two-sided surface for its pixels.
  let setBack: f32 = select(moved.w, 0.0, (toonFlags & ${UNSHIFTED}) != 0) + 0.0002 * abs(moved.z) + toonRig.w;
  let clip: vec4f = uniforms.toonProjection * vec4f(moved.xyz + normalize(toonRay(moved.xyz)) * setBack, 1.0);
  vertexOutputs.position = clip;
#ifdef LOGARITHMICDEPTH
  vertexOutputs.position.z = log2(max(0.000001, 1.0 + clip.w)) * uniforms.toonLogDepth;
  vertexOutputs.toonDepth = 1.0 + clip.w;
#endif
#ifdef TOON_ROUND
  vertexOutputs.toonCap = vec4f(toonCorner, 1.0) * clip.w;
#endif
#ifdef TOON_WHERE
  vertexOutputs.toonWhere = vec4f(moved.xyz, f32(toonFlags & ${FOGGED}));
#endif
  let rgb: i32 = i32(ink.x);
  vertexOutputs.toonColor = vec4f(vec3f(vec3i(rgb >> 16u, (rgb >> 8u) & 255, rgb & 255)) / 255.0, ink.y);
#ifdef TOON_WOBBLE
  // Measured from the mesh's origin, so that the waves travel with it.
  let anchor: vec2f = select(vec2f(0.0), toonOnScreen(toonOrigin()), toonClipW(toonOrigin()) > uniforms.toonLens.z);
  vertexOutputs.toonWobble = vec4f((toonOnScreen(moved.xyz) - anchor) * 6.2832 / sketch.y * clip.w, sketch.zx);
#endif
#ifdef TOON_SURFACE
  vertexOutputs.toonSurface = vec3f(tint.xy, sketch.w);
#endif
}

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  toonExtrude();
}
`;

import { PUSH_FACE } from "./faces.js";
import { OPEN_FIN } from "./fins.js";
import { FOGGED, RIGGED, STYLED, UNSHIFTED } from "./layout.js";
import { THIN_WIDTH } from "./thin.js";

/**
 * Turns a vertex of a hull face, or a corner of a fin, into a position on screen. A path supplies:
 * - `toonPlace(vertex)`: the vertex's position in the view;
 * - `toonNeighbours(vertex)`: how many other vertices its direction needs, and their numbers;
 * - `toonDirection(a, b, c)`: the direction in object space of the vertex last placed, from it and those neighbours;
 * - `toonWidthFactor(channel)`: its own share of the width.
 */
export const EXTRUSION = `${PUSH_FACE}${OPEN_FIN}${THIN_WIDTH}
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
  width = toonThinWidth(width, quadCorner);
  if (width < 0.0) {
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

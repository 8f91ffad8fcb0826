import { OBJECT, PIXELS, ROUND_CAPS_FROM, SCALE, TWO_SIDED, WORLD } from "./layout.js";

/** Places a corner of a fin. It returns the moved point, and how far to set that back, or -1 if the fin stays shut. */
export const OPEN_FIN = `
// Slides an end of an edge up to the near plane, behind which it has no place on screen.
fn toonInFront(p: vec3f, other: vec3f) -> vec3f {
  let near: f32 = uniforms.toonLens.z;
  return select(p, mix(p, other, (near - p.z) / (other.z - p.z)), p.z < near);
}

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
`;

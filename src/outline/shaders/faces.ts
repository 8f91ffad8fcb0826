import { OBJECT, PIXELS, SCALE } from "./layout.js";

/** Pushes a vertex of a hull face outward. It returns the moved point, and how far to set that back. */
export const PUSH_FACE = `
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
`;

import { PIXELS, ROUNDED_FROM, WORLD } from "./layout.js";

/** What the CPU does for other lines, and the vertex shader must do for thin instances and crowds. */
export const THIN_WIDTH = `
#ifdef TOON_THIN
// Brings in the thin instance's matrix. Returns its line's width, or -1 where there is nothing to draw.
fn toonThinWidth(full: f32, quadCorner: i32) -> f32 {
  let thin: mat4x4f = mat4x4f(vertexInputs.world0, vertexInputs.world1, vertexInputs.world2, vertexInputs.world3);
  toonRecordMatrix = transpose(thin) * toonRecordMatrix;
  let x: vec3f = toonRecordMatrix[0].xyz;
  let y: vec3f = toonRecordMatrix[1].xyz;
  let z: vec3f = toonRecordMatrix[2].xyz;
  let scales: vec3f = sqrt(x * x + y * y + z * z);
  let extents: vec3f = scales * uniforms.toonThinHalf;
  let radius: f32 = max(max(extents.x, extents.y), extents.z);
  let middle: vec4f = vec4f(uniforms.toonThinCentre, 1.0) * toonRecordMatrix;
  let centre: vec4f = uniforms.toonProjection * middle;
  let apparent: f32 = uniforms.toonThin.x * radius / centre.w;
  let width: f32 = full * select(1.0, min(apparent, 1.0), apparent > 0.0);

  let mode: i32 = toonFlags & 3;
  let nearest: f32 = max(toonClipW(middle.xyz - dot(abs(z), uniforms.toonThinHalf)), uniforms.toonLens.z);
  let unit: f32 = select(max(max(scales.x, scales.y), scales.z), 1.0, mode == ${WORLD});
  let pixels: f32 = width * select(unit * uniforms.toonLens.y / nearest, 1.0, mode == ${PIXELS});
  let isTooFine: bool = f32(quadCorner) >= uniforms.toonThin.z && pixels < ${ROUNDED_FROM}.0 * uniforms.toonLens.w;
  // Nothing culls thin instances before this, so leave early where there is nothing to draw.
  let zoom: vec2f = abs(vec2f(uniforms.toonProjection[0].x, uniforms.toonProjection[1].y));
  let edge: vec2f = (1.1 + 3.0 * width * zoom / uniforms.toonLens.xy) * centre.w;
  let beyond: vec2f = abs(centre.xy) - edge - uniforms.toonThin.y * radius * (2.0 + zoom.x + zoom.y);
  let isOutOfView: bool = mode == ${PIXELS} && max(beyond.x, beyond.y) > 0.0;
  let isInOtherDraw: bool = dot(cross(x, y), z) * uniforms.toonThin.w < 0.0;
  return select(width, -1.0, isOutOfView || isTooFine || isInOtherDraw);
}
#endif
`;

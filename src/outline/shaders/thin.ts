import { PIXELS, ROUNDED_FROM } from "./layout.js";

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
  let squares: vec3f = (x * x + y * y + z * z) * uniforms.toonThinHalf * uniforms.toonThinHalf;
  let radius: f32 = sqrt(max(max(squares.x, squares.y), squares.z));
  let centre: vec4f = uniforms.toonProjection * (vec4f(uniforms.toonThinCentre, 1.0) * toonRecordMatrix);
  let apparent: f32 = uniforms.toonThin.x * radius / centre.w;
  let width: f32 = full * select(1.0, min(apparent, 1.0), apparent > 0.0);
  // Nothing culls thin instances before this, so leave early where there is nothing to draw.
  let isInPixels: bool = (toonFlags & 3) == ${PIXELS};
  let margin: f32 = uniforms.toonThin.y * radius * (2.0 + abs(uniforms.toonProjection[0].x) + abs(uniforms.toonProjection[1].y));
  let isOutOfView: bool = isInPixels && max(abs(centre.x), abs(centre.y)) > 1.1 * centre.w + margin;
  let isTooFine: bool = isInPixels && f32(quadCorner) >= uniforms.toonThin.z && width < ${ROUNDED_FROM}.0 * uniforms.toonLens.w;
  // Mirrored instances have a draw of their own.
  return select(width, -1.0, isOutOfView || isTooFine || dot(cross(x, y), z) * uniforms.toonDraw.w < 0.0);
}
#endif
`;

/** The uniforms of features/bands.ts, worked out in the shader, for a count of bands that the graph drives. */
export const EVEN_BANDS = `
fn toonCount() -> f32 {
  return clamp(floor(toonInBands + 0.5), 1.0, 16.0);
}
fn toonFourBands(first: f32, isEdges: bool) -> vec4f {
  let band: vec4f = vec4f(0.0, 1.0, 2.0, 3.0) + first;
  let isUsed: vec4f = step(band, vec4f(toonCount() - 0.5));
  let edges: vec4f = band / toonCount() + 0.0004 - 1e9 * step(band, vec4f(0.0));
  return select(isUsed / toonCount(), edges * isUsed + 99.0 * (1.0 - isUsed), isEdges);
}
fn toonEven(isEdges: bool) -> mat4x4f {
  return mat4x4f(toonFourBands(0.0, isEdges), toonFourBands(4.0, isEdges), toonFourBands(8.0, isEdges), toonFourBands(12.0, isEdges));
}
fn toonEvenShadowValue() -> f32 {
  let inShadeBand: f32 = min(0.499, (ceil(toonCount() / 2.0) - 0.5) / toonCount() + 0.0004);
  return select(0.5004 * (toonCount() - 1.0) - max(0.2, uniforms.toonSoftness), inShadeBand, toonCount() > 2.0);
}
`;

/** What then takes the place of each uniform. */
export const EVEN_BAND_UNIFORMS = {
  toonBandEdges: "toonEven(true)",
  toonBandReds: "toonEven(false)",
  toonBandGreens: "toonEven(false)",
  toonBandBlues: "toonEven(false)",
  toonTopEdge: "(1.0004 - 1.0 / toonCount() - 1e9 * step(toonCount(), 1.0))",
  toonShadowValue: "toonEvenShadowValue()",
};

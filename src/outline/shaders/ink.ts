/** The ink's colour on screen. Where `TOON_SURFACE` is defined, the material's own fragment shader runs first. */
export const INK = `
// Fog mode, start, end and density.
uniform toonFog: vec4f;
// The fog's colour, and the gamma that the target expects.
uniform toonOutput: vec4f;
uniform toonClipCount: f32;
uniform toonClipPlanes: array<vec4f, 6>;

#ifdef TOON_ROUND
fn toonIsPastFin() -> bool {
  let cap: vec3f = fragmentInputs.toonCap.xyz / fragmentInputs.toonCap.w;
  let pastEnd: f32 = max(max(cap.x, cap.y), 0.0);
  // The straight side is left to the rasteriser, which anti-aliases it.
  var isCut: bool = pastEnd > 0.0 && pastEnd * pastEnd + cap.z * cap.z > 1.0;
#ifdef TOON_WOBBLE
  let at: vec2f = fragmentInputs.toonWobble.xy / fragmentInputs.toonCap.w + fragmentInputs.toonWobble.z * vec2f(2.4, 4.1);
  let wave: f32 = sin(at.x * 0.8 + at.y * 0.6 + 1.5 * sin(at.y * 0.73 - at.x * 0.51)) * 0.6 + sin(at.y * 1.1 - at.x * 0.9) * 0.4;
  let amount: f32 = fragmentInputs.toonWobble.w;
  isCut = isCut || length(vec2f(pastEnd, cap.z)) * (1.0 + amount) > 1.0 + amount * wave;
#endif
  return isCut;
}
#endif

#ifdef TOON_WHERE
fn toonClearness() -> f32 {
  let fog: vec4f = uniforms.toonFog;
  let range: f32 = length(fragmentInputs.toonWhere.xyz);
  let thickness: f32 = range * fog.w;
  return clamp(select(exp(-thickness * select(thickness, 1.0, fog.x == 1.0)), (fog.z - range) / (fog.z - fog.y), fog.x == 3.0), 0.0, 1.0);
}
#endif

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  var ink: vec4f = fragmentInputs.toonColor;
#ifdef TOON_SURFACE
  toonAlbedo = vec3f(-1.0);
  toonSourceMain();
  let surface: vec4f = toonSurfaceColor;
  let mixes: vec3f = fragmentInputs.toonSurface;
  let shown: vec3f = pow(max(surface.rgb, vec3f(0.0)), vec3f(1.0 / uniforms.toonOutput.w));
  let base: vec3f = mix(ink.rgb, select(toonAlbedo, shown, toonAlbedo.r < 0.0) * mixes.y, mixes.x);
  ink = vec4f(base * pow(mix(vec3f(1.0), pow(shown, vec3f(2.2)), mixes.z), vec3f(1.0 / 2.2)), ink.a);
#ifdef TOON_SURFACE_ALPHA
  ink.a *= surface.a;
  if (surface.a < 0.02) {
    discard;
  }
#endif
#endif
#ifdef TOON_ROUND
  if (toonIsPastFin()) {
    discard;
  }
#endif
#ifdef TOON_WHERE
  for (var i: i32 = 0; i < i32(uniforms.toonClipCount); i++) {
    if (dot(uniforms.toonClipPlanes[i], vec4f(fragmentInputs.toonWhere.xyz, 1.0)) > 0.0) {
      discard;
    }
  }
  if (fragmentInputs.toonWhere.w > 1.0) {
    ink = vec4f(mix(uniforms.toonOutput.rgb, ink.rgb, toonClearness()), ink.a);
  }
#endif
  if (uniforms.toonOutput.w != 1.0) {
    ink = vec4f(pow(ink.rgb, vec3f(uniforms.toonOutput.w)), ink.a);
  }
  fragmentOutputs.color = ink;
#ifdef LOGARITHMICDEPTH
  fragmentOutputs.fragDepth = log2(fragmentInputs.toonDepth) * uniforms.toonLogDepth * 0.5;
#endif
}
`;

export const UNIFORMS = [
  "toonProjection",
  "toonLens",
  "toonDraw",
  "toonThin",
  "toonThinCentre",
  "toonThinHalf",
  "toonLogDepth",
  "toonFog",
  "toonOutput",
  "toonClipCount",
  "toonClipPlanes",
];

export const SAMPLERS = ["toonHeap", "toonTable"];

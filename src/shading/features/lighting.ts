import { choice } from "../../options/values.js";
import { feature } from "../feature.js";

/** What each light does to the surface: a term of its own, or a share in the combined light. */
export const lighting = feature({
  parameters: {
    lighting: choice({
      choices: ["bands", "lambert", "unlit"],
      default: "bands",
      help: "Flat bands, smooth Lambert shading, or the albedo alone.",
    }),
    lights: choice({
      choices: ["combined", "summed"],
      default: "combined",
      help: "Whether all lights are banded once, or each is banded and then added.",
    }),
    bandSpace: choice({
      choices: ["display", "linear"],
      default: "display",
      help: "Whether a level scales the colour as displayed, or linear light.",
    }),
  },
  functions: `
// How much a value changes across a pixel. The limit keeps a jump, as at a cone's rim, from blurring far bands in.
fn toonPixelOf(value: f32) -> f32 {
  return min(fwidth(value), 0.3);
}
// The same for one light's own value. In a cluster, neighbouring pixels may be at different lights.
fn toonLightPixelOf(value: f32) -> f32 {
#if defined(CLUSTLIGHT_BATCH) && CLUSTLIGHT_BATCH > 0
  return 0.0;
#else
  return toonPixelOf(value);
#endif
}
// Turns a filtered shadow into a clean edge. A surface that shadows itself reads about half, so the edge lies below that.
fn toonLitShare(shadow: f32, darkness: f32) -> f32 {
#ifdef SHADOWS
  let open: f32 = 1.0 - (1.0 - shadow) / max(1.0 - darkness, 0.00001);
  return toonEdge(open - 0.15, min(2.0 * fwidth(open), 0.3));
#else
  return 1.0;
#endif
}
fn toonTerm(light: ToonLight, tone: vec3f) -> vec3f {
  return mix(light.ground, light.color * light.falloff, tone);
}`,
  bindings: `
var<private> toonLights: ToonLights;
// A cast shadow turns the surface away from the light, so it takes the shade tone and adds none.
fn toonHalfLambert(light: ToonLight, lit: f32) -> f32 {
  let h: f32 = light.facing * 0.5 + 0.5 + toon.shift;
#ifdef TOON_RAMP
  return mix(min(h, 0.4), h, lit);
#elif defined(SHADOWS)
  let values: vec3f = uniforms.toonShadowValues;
  let shadowed: f32 = select(values.x, values.y, toonDarkness >= 0.5) - max(0.0, 0.5 * uniforms.toonSoftness - 0.1);
  var turned: f32 = h;
#if defined(TOON_LIGHTING_BANDS) && defined(TOON_LIGHTS_COMBINED)
  // A surface's own shadow starts with a ragged edge where it turns from the light. The shade band reaches past that.
  turned = select(h, min(h, max(shadowed, values.z + 4.0 * (h - 0.53))), toonDarkness < 1.0);
#endif
  return mix(min(h, shadowed), turned, lit);
#else
  return h;
#endif
}
fn toonShine(light: ToonLight, h: f32) {
#if defined(TOON_LIGHTING_LAMBERT) || defined(TOON_LIGHTS_SUMMED)
#ifdef TOON_LIGHTING_LAMBERT
  toon.light += toonTerm(light, vec3f(max(2.0 * h - 1.0, 0.0)));
#else
  toon.light += toonTerm(light, toonTone(h, toonLightPixelOf(h)));
#endif
  toon.full += light.color * light.falloff;
#else
  toonLights = toonGather(toonLights, light, h);
#endif
}
// How far the surface is from the top band (0) to the darkest (1), once the lights are in.
fn toonShadeShare() -> vec3f {
#ifdef TOON_LIGHTING_LAMBERT
  let range: vec3f = toon.full;
#else
  let range: vec3f = toon.full * (1.0 - toonDarkestTone());
#endif
  return clamp((toon.full - toon.light) / max(range, vec3f(0.00001)), vec3f(0.0), vec3f(1.0));
}`,
  surface: `
toonLights = toonNoLights();`,
  light: `
#ifdef TOON_LIGHTING_UNLIT
toon.light = vec3f(1.0);
toon.full = toon.light;
#endif`,
});

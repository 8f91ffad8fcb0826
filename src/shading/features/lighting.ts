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
// A cast shadow turns the surface just away from the light, so it takes the shade tone and adds none.
fn toonHalfLambert(light: ToonLight, shadow: f32) -> f32 {
  let h: f32 = light.facing * 0.5 + 0.5;
  return mix(min(h, 0.499), h, shadow);
}
fn toonTerm(light: ToonLight, level: f32) -> vec3f {
  return mix(light.ground, light.color * light.falloff, level);
}`,
  bindings: `
var<private> toonLights: ToonLights;
fn toonAddLight(light: ToonLight, shadow: f32) {
  let h: f32 = toonHalfLambert(light, shadow);
#ifdef TOON_LIGHTING_LAMBERT
  toon.light += toonTerm(light, max(2.0 * h - 1.0, 0.0));
#elif defined(TOON_LIGHTS_SUMMED)
  toon.light += toonTerm(light, toonBandLevel(h));
#else
  toonLights = toonGather(toonLights, light, h);
#endif
}`,
  surface: `
toonLights = toonNoLights();`,
  light: `
#ifdef TOON_LIGHTING_UNLIT
toon.light = vec3f(1.0);
#endif`,
});

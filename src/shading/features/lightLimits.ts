import { group, switchable } from "../../options/group.js";
import { number } from "../../options/values.js";
import { feature } from "../feature.js";

const parameter = group({
  help: "Limits how dark and how bright the lights may make the surface, as shares of its albedo.",
  fields: {
    min: number({ default: 0.2, min: 0, max: 100, help: "The least light that the surface shows, even in the dark." }),
    max: number({ default: 1, min: 0, max: 100, help: "The most. Brighter light is scaled down and keeps its hue." }),
  },
  settle(merged, _input, _current, path) {
    if (merged.max >= merged.min) return merged;
    throw new Error(`babylon-toon: Option "${path}.max" takes at least "min" (${merged.min}), not ${merged.max}.`);
  },
});

/** Keeps a character readable in any lighting. */
export const lightLimits = feature({
  parameters: { lightLimits: switchable(parameter, { default: false }) },
  functions: `
fn toonLimit(light: vec3f, least: f32, most: f32) -> vec3f {
  return max(toonWithStrength(light, min(toonMax(light), most)), vec3f(least));
}`,
  light: `
#ifdef TOON_LIGHT_LIMITS
toon.light = toonLimit(toon.light, uniforms.toonLightLimitsMin, uniforms.toonLightLimitsMax);
toon.full = toonLimit(toon.full, uniforms.toonLightLimitsMin, uniforms.toonLightLimitsMax);
#endif`,
});

import { group, switchable } from "../../options/group.js";
import { texture } from "../../options/texture.js";
import { choice, color, flag, number, share } from "../../options/values.js";
import { feature } from "../feature.js";

const RIM_COLORS = {
  light: color({ default: "#595959", help: "The colour that the rim adds as light, or paints as ink." }),
  ink: color({ default: "#000000", help: "" }),
};

const parameter = group({
  help: "A flat band where the surface turns away from the eye.",
  fields: {
    mode: choice({
      choices: ["light", "ink"],
      default: "light",
      help: "Whether the rim is added to the surface, or takes the place of its albedo.",
    }),
    color: RIM_COLORS.light,
    threshold: number({
      default: 0.2,
      min: -1,
      max: 1,
      help: "The rim lies where abs(N·V) is at most this. Below 0, only the end of its fade shows.",
    }),
    softness: share(0, "The range of abs(N·V), past the threshold, over which the rim fades out."),
    power: number({ default: 1, min: 0.00001, max: 1000, help: "Bends that fade: above 1 it hugs the edge." }),
    signed: flag({ default: false, help: "Reads N·V with its sign: normals that point from the eye get all the rim." }),
    mask: texture({ help: "Multiplies the rim." }),
    bias: share(0, "How far a light rim keeps to the lit side."),
    lit: share(0, "How far a light rim takes the colour and strength of the lights."),
  },
  // A colour that the user never chose follows the mode.
  settle: (merged, input, current) =>
    input.color === undefined && current.color.equals(RIM_COLORS[current.mode].default)
      ? { ...merged, color: RIM_COLORS[merged.mode].default }
      : merged,
});

/** The Fresnel rim, as light or as ink. */
export const rim = feature({
  parameters: { rim: switchable(parameter, { default: false }) },
  functions: `
fn toonRim(normal: vec3f, view: vec3f, threshold: f32, softness: f32, power: f32) -> f32 {
  var facing: f32 = dot(normal, view);
#ifndef TOON_RIM_SIGNED
  facing = abs(facing);
#endif
  return pow(toonEdge(threshold + 0.5 * softness - facing, max(softness, fwidth(facing))), power);
}`,
  surface: `
#ifdef TOON_RIM
let toonRimShare: f32 = toonRim(toon.normal, toon.view, uniforms.toonRimThreshold, uniforms.toonRimSoftness, uniforms.toonRimPower);
#endif
#ifdef TOON_RIM_MODE_INK
toon.paint = vec4f(uniforms.toonRimColor, toonRimShare * toonRimMaskTexel().r);
#endif`,
  color: `
#ifdef TOON_RIM_MODE_LIGHT
toon.color += toonFromDisplay(uniforms.toonRimColor) * toonRimMaskColor() * toonRimShare
  * (1.0 - uniforms.toonRimBias * toonMax(toonShadeShare())) * mix(vec3f(1.0), toon.full + toon.ambient, uniforms.toonRimLit);
#endif`,
});

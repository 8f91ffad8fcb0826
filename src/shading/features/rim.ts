import { group, switchable } from "../../options/group.js";
import { choice, color, number } from "../../options/values.js";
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
    threshold: number({ default: 0.2, min: 0, max: 1, help: "The rim lies where abs(N·V) is at most this." }),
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
fn toonRim(normal: vec3f, view: vec3f, threshold: f32) -> f32 {
  return step(abs(dot(normal, view)), threshold);
}`,
  surface: `
#ifdef TOON_RIM_MODE_INK
toon.paint = vec4f(uniforms.toonRimColor, toonRim(toon.normal, toon.view, uniforms.toonRimThreshold));
#endif`,
  color: `
#ifdef TOON_RIM_MODE_LIGHT
toon.color += toonFromDisplay(uniforms.toonRimColor) * toonRim(toon.normal, toon.view, uniforms.toonRimThreshold);
#endif`,
});

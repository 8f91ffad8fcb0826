import { group, switchable } from "../../options/group.js";
import { texture } from "../../options/texture.js";
import { choice, color } from "../../options/values.js";
import { feature } from "../feature.js";

const parameter = group({
  help: "The colour of the darkest band. The bands between go from it to the albedo.",
  fields: {
    color: color({ default: "#a89cc8", help: "The colour of the shade." }),
    texture: texture({ help: "Multiplies that colour." }),
    mode: choice({
      choices: ["multiply", "replace"],
      default: "multiply",
      help: "Whether it tints the albedo or takes its place.",
    }),
  },
});

/** A colour of its own for the side that is turned from the light. */
export const shade = feature({
  parameters: { shade: switchable(parameter, { default: false }) },
  color: `
#ifdef TOON_SHADE
var toonShade: vec3f = toonFromDisplay(uniforms.toonShadeColor) * toonShadeTextureColor();
#ifdef TOON_SHADE_MODE_MULTIPLY
toonShade *= toon.albedo;
#else
toonShade = mix(toonShade, toon.albedo, toon.paint.a);
#endif
toon.color = mix(toon.albedo, toonShade, toonShadeShare()) * max(toon.full, toon.light);
#endif`,
});

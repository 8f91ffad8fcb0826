import { group, switchable } from "../../options/group.js";
import { choice, direction } from "../../options/values.js";
import { feature } from "../feature.js";

const parameter = group({
  help: "Shades as if every light came from one side. The lights still give their colour, falloff and shadows.",
  fields: {
    toward: direction({ default: [-0.5, 0.6, 0.6], help: "Points from the surface to the light." }),
    space: choice({
      choices: ["camera", "world"],
      default: "camera",
      help: "In camera space, x is right, y is up and z points at the viewer.",
    }),
  },
});

/** A light direction fixed for the material. */
export const lightDirection = feature({
  parameters: { lightDirection: switchable(parameter, { default: false }) },
  surface: `
#ifdef TOON_LIGHT_DIRECTION
toon.toLight = normalize(uniforms.toonLightDirectionToward);
#ifdef TOON_LIGHT_DIRECTION_SPACE_CAMERA
// Which way the view's z points depends on the scene's handedness.
toon.toLight.z *= sign((scene.view * vec4f(toon.view, 0.0)).z);
toon.toLight = normalize((vec4f(toon.toLight, 0.0) * scene.view).xyz);
#endif
#endif`,
  eachLight: `
#ifdef TOON_LIGHT_DIRECTION
light.direction = toon.toLight;
light.facing = dot(toon.normal, toon.toLight);
#endif`,
});

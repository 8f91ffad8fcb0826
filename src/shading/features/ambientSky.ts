import { group, switchable } from "../../options/group.js";
import { share } from "../../options/values.js";
import { feature } from "../feature.js";

const parameter = group({
  help: "Hemispheric lights add to the albedo as ambient light, and take no bands and no shade colour.",
  fields: { evenness: share(1, "From Babylon's smooth blend of ground and sky (0) to their flat average (1).") },
});

/** Sky light that stays out of the bands. */
export const ambientSky = feature({
  parameters: { ambientSky: switchable(parameter, { default: false }) },
  eachLight: `
#ifdef TOON_AMBIENT_SKY
if (light.isSky) {
  toon.ambient += mix(light.ground, light.color, 0.5 + 0.5 * given.facing * (1.0 - uniforms.toonAmbientSkyEvenness));
  light.color = vec3f(0.0);
  light.ground = light.color;
}
#endif`,
  color: `
#if defined(TOON_AMBIENT_SKY) && !defined(TOON_LIGHTING_UNLIT)
toon.color += toon.albedo * toon.ambient;
#endif`,
});

import { flag } from "../../options/values.js";
import { feature } from "../feature.js";

/** For the end of a PBR material's shader: the linear colour that Babylon's power curve shows as sRGB would. */
export const EXACT_SRGB = `
#ifdef TOON_EXACT_SRGB
let toonPlain: vec3f = clamp(finalColor.rgb, vec3f(0.0), vec3f(1.0));
let toonEncoded: vec3f = mix(toonPlain * 12.92, 1.055 * pow(toonPlain, vec3f(1.0 / 2.4)) - 0.055, step(vec3f(0.0031308), toonPlain));
finalColor = vec4f(finalColor.rgb - toonPlain + toLinearSpaceVec3(toonEncoded), finalColor.a);
#endif`;

/** Dark colours as other programs show them. */
export const exactSrgb = feature({
  parameters: {
    exactSrgb: flag({
      default: false,
      help: "Shows a PBRMaterial by the exact sRGB curve. Babylon's own makes dark colours paler.",
    }),
  },
});

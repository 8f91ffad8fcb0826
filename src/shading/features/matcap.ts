import { group, switchable } from "../../options/group.js";
import { texture } from "../../options/texture.js";
import { choice, color, share } from "../../options/values.js";
import { feature } from "../feature.js";

const parameter = group({
  help: "A picture of a lit ball, looked up by the normal as the eye sees it.",
  fields: {
    texture: texture({ help: "The picture of the ball." }),
    color: color({ default: "#ffffff", help: "Multiplies the picture." }),
    mode: choice({ choices: ["add", "multiply"], default: "add", help: "How it joins the shaded colour." }),
    mask: texture({ help: "Where on the surface it shows." }),
    lit: share(0, "How far an added matcap takes the colour and strength of the lights."),
  },
});

/** Material capture. */
export const matcap = feature({
  parameters: { matcap: switchable(parameter, { default: false }) },
  functions: `
// Upright in the world, so it does not roll with the camera. Handedness is 1 in a right-handed scene, else -1.
fn toonMatcapUv(normal: vec3f, view: vec3f, handedness: f32) -> vec2f {
  let across: vec3f = normalize(vec3f(view.z + 0.000001, 0.0, -view.x));
  return 0.5 + 0.495 * vec2f(handedness * dot(across, normal), dot(cross(view, across), normal));
}`,
  color: `
#ifdef TOON_MATCAP_TEXTURE
let toonCap: vec3f = toonFromDisplay(uniforms.toonMatcapColor) * toonMatcapTextureColorAt(toonMatcapUv(toon.normal, toon.view, scene.vEyePosition.w));
#ifdef TOON_MATCAP_MODE_ADD
toon.color += toonCap * toonMatcapMaskColor() * mix(vec3f(1.0), toon.full + toon.ambient, uniforms.toonMatcapLit);
#else
toon.color *= mix(vec3f(1.0), toonCap, toonMatcapMaskColor());
#endif
#endif`,
});

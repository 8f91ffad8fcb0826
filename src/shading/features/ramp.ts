import { texture } from "../../options/texture.js";
import { feature } from "../feature.js";

/** Takes the tones from a texture, in the place of the bands. */
export const ramp = feature({
  parameters: {
    ramp: texture({ help: "The tones from h = 0 on the left to h = 1 on the right, in the place of `bands`." }),
  },
  functions: `
// Each texel holds an equal range of h, and neither end blends with the other.
fn toonRampUv(h: f32, texels: f32) -> vec2f {
  return vec2f(clamp(h, 0.5 / texels, 1.0 - 0.5 / texels), 0.5);
}`,
  bindings: `
#ifdef TOON_RAMP
fn toonRampAt(h: f32) -> vec3f {
  return toonRampColorAt(toonRampUv(h - 0.0004, f32(textureDimensions(toonRamp, 0).x)));
}
// Three taps across the pixel smooth the ramp's hard steps.
fn toonTone(h: f32, pixel: f32) -> vec3f {
  return (toonRampAt(h - pixel / 3.0) + toonRampAt(h) + toonRampAt(h + pixel / 3.0)) / 3.0;
}
fn toonTopShare(h: f32, pixel: f32) -> f32 {
  return toonMax(toonTone(h, pixel));
}
fn toonDarkestTone() -> vec3f {
  return toonRampAt(0.0);
}
#endif`,
});

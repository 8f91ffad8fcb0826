import { group, switchable } from "../../options/group.js";
import { choice, color, number, share } from "../../options/values.js";
import { feature } from "../feature.js";

const parameter = group({
  help: "Lines or dots of ink that grow as the light fails.",
  fields: {
    pattern: choice({
      choices: ["lines", "cross", "dots"],
      default: "lines",
      help: "Hatching, cross-hatching or halftone.",
    }),
    space: choice({
      choices: ["screen", "uv"],
      default: "screen",
      help: "Whether it stays on the screen or on the surface.",
    }),
    spacing: number({
      default: 6,
      min: 1,
      max: 1000,
      help: "From one line to the next, in CSS pixels or thousandths of UV.",
    }),
    angle: number({ default: 45, min: -180, max: 180, help: "The slant of the lines, in degrees." }),
    color: color({ default: "#14101c", help: "The colour of the ink." }),
    start: share(0.95, "The brightness below which there is ink."),
    end: number({
      default: -0.5,
      min: -10,
      max: 1,
      help: "The brightness at which ink covers all. Below 0 it never does.",
    }),
    wobble: share(0, "Breaks the lines into uneven strokes."),
    wash: share(0, "How far the surface fades to `paper`, and leaves its own lights and darks to the ink."),
    paper: color({ default: "#ffffff", help: "The colour that it fades to." }),
  },
});

/** Hatching and halftone, with no texture. A place is counted in lines, and "pixel" is the size of one in that unit. */
export const hatching = feature({
  parameters: { hatching: switchable(parameter, { default: false }) },
  defines: (values) => ({ TOON_WASHES: values.hatching && values.hatching.wash > 0 }),
  readsUVs: (values) => values.hatching && values.hatching.space === "uv",
  functions: `
// Inks where the depth, from 0 to 1, is under the coverage. A pattern finer than a pixel fades to its mean, without moiré.
fn toonInk(depth: f32, coverage: f32, pixel: f32) -> f32 {
  let reach: f32 = clamp(pixel, 0.00001, 1.0);
  // A line or a gap that is thinner than a pixel cannot fill one.
  let sharp: f32 = clamp(toonEdge(coverage - depth, 2.0 * reach), 1.0 - (1.0 - coverage) / reach, coverage / reach);
  return mix(sharp, coverage, smoothstep(0.3, 0.6, pixel));
}
fn toonLines(place: vec2f, coverage: f32, pixel: f32, wobble: f32) -> f32 {
  let y: f32 = place.y + 0.2 * wobble * sin(0.4 * place.x + 1.3 * place.y);
  let pressure: f32 = sin(0.7 * place.x + 40.0 * sin(7.0 * floor(y)));
  return toonInk(abs(2.0 * fract(y) - 1.0), coverage * (1.0 + wobble * pressure * (1.0 - coverage)), pixel);
}
// The second set of lines joins in at a fifth, and the two together cover what is asked.
fn toonCrossLines(place: vec2f, coverage: f32, pixel: f32, wobble: f32) -> f32 {
  let first: f32 = max(min(coverage, 0.2), 1.0 - sqrt(1.0 - coverage));
  let second: f32 = (coverage - first) / max(1.0 - first, 0.00001);
  return mix(toonLines(place, first, pixel, wobble), 1.0, toonLines(place.yx, second, pixel, wobble));
}
fn toonDots(place: vec2f, coverage: f32, pixel: f32) -> f32 {
  return toonInk(0.5 + 0.25 * dot(cos(6.2831853 * place), vec2f(1.0)), coverage, pixel);
}
fn toonTurned(place: vec2f, angle: f32) -> vec2f {
  return place * cos(angle) + vec2f(place.y, -place.x) * sin(angle);
}`,
  color: `
#ifdef TOON_HATCHING
#ifdef TOON_HATCHING_SPACE_UV
var toonPlace: vec2f = toon.uv * 1000.0;
#else
var toonPlace: vec2f = fragmentInputs.position.xy * uniforms.toonPixelSize;
#endif
toonPlace = toonTurned(toonPlace / uniforms.toonHatchingSpacing, radians(uniforms.toonHatchingAngle));
let toonGrain: f32 = max(length(dpdx(toonPlace)), length(dpdy(toonPlace)));
let toonShown: vec3f = toonToDisplay(toon.color);
let toonLighting: f32 = toonMax(toonToDisplay(max(toon.light + toon.ambient, vec3f(0.0))));
let toonBrightness: f32 = mix(toonLighting, dot(toonShown, vec3f(0.3, 0.59, 0.11)), uniforms.toonHatchingWash);
let toonCoverage: f32 = clamp((uniforms.toonHatchingStart - toonBrightness) / max(uniforms.toonHatchingStart - uniforms.toonHatchingEnd, 0.00001), 0.0, 1.0);
#ifdef TOON_HATCHING_PATTERN_DOTS
let toonInked: f32 = toonDots(toonPlace, toonCoverage, toonGrain);
#elif defined(TOON_HATCHING_PATTERN_CROSS)
let toonInked: f32 = toonCrossLines(toonPlace, toonCoverage, toonGrain, uniforms.toonHatchingWobble);
#else
let toonInked: f32 = toonLines(toonPlace, toonCoverage, toonGrain, uniforms.toonHatchingWobble);
#endif
toon.color = toonFromDisplay(mix(mix(toonShown, uniforms.toonHatchingPaper, uniforms.toonHatchingWash), uniforms.toonHatchingColor, toonInked));
#endif`,
});

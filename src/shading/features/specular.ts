import { group, switchable } from "../../options/group.js";
import { texture } from "../../options/texture.js";
import { choice, color, number, share } from "../../options/values.js";
import { feature } from "../feature.js";

const hair = group({
  help: "Stretches the highlight into a ring across the strands.",
  fields: {
    along: choice({
      choices: ["up", "u", "v"],
      default: "up",
      help: "The way the strands run: the world's y, or an axis of the UVs.",
    }),
    shift: number({ default: 0, min: -2, max: 2, help: "Slides the ring along the strands." }),
  },
});

const parameter = group({
  help: "A flat highlight from each light.",
  fields: {
    color: color({ default: "#808080", help: "What the highlight adds, times the light's colour." }),
    size: share(0.2, "Its radius: about the angle between N and the half vector, in radians."),
    softness: share(0, "The width of its edge, in the same unit."),
    mask: texture({ help: "Multiplies the highlight." }),
    hair: switchable(hair, { default: false }),
  },
});

/** Stepped highlights, round or along hair. */
export const specular = feature({
  parameters: { specular: switchable(parameter, { default: false }) },
  readsUVs: (values) => values.specular && values.specular.hair && values.specular.hair.along !== "up",
  functions: `
// The way in which a UV coordinate grows along the surface, so that a mesh needs no tangents.
fn toonAlong(position: vec3f, growing: f32, constant: f32) -> vec3f {
  let across: vec2f = vec2f(dpdy(constant), -dpdx(constant));
  let way: vec3f = dpdx(position) * across.x + dpdy(position) * across.y;
  return way * sign(dot(across, vec2f(dpdx(growing), dpdy(growing)))) / max(length(way), 1e-18);
}
fn toonStrand(normal: vec3f, along: vec3f, shift: f32) -> vec3f {
  return normalize(normalize(along - normal * dot(along, normal) + 0.00001) + normal * shift);
}`,
  bindings: `
var<private> toonHighlight: vec3f;
var<private> toonStrandWay: vec3f;`,
  surface: `
#ifdef TOON_SPECULAR
toonHighlight = vec3f(0.0);
#ifdef TOON_SPECULAR_HAIR_ALONG_U
toonStrandWay = toonAlong(fragmentInputs.vPositionW, toon.uv.x, toon.uv.y);
#elif defined(TOON_SPECULAR_HAIR_ALONG_V)
toonStrandWay = toonAlong(fragmentInputs.vPositionW, toon.uv.y, toon.uv.x);
#else
toonStrandWay = vec3f(0.0, 1.0, 0.0);
#endif
#endif`,
  eachLight: `
#ifdef TOON_SPECULAR
let halfway: vec3f = normalize(light.direction + toon.view + 0.000001);
#ifdef TOON_SPECULAR_HAIR
let away: f32 = abs(dot(toonStrand(toon.normal, toonStrandWay, uniforms.toonSpecularHairShift), halfway));
#else
let away: f32 = distance(toon.normal, halfway);
#endif
var gleam: f32 = lit * toonEdge(uniforms.toonSpecularSize - away, max(uniforms.toonSpecularSoftness, toonLightPixelOf(away)));
let facing: f32 = dot(toon.normal, light.direction) - 0.001;
gleam *= toonEdge(facing, toonLightPixelOf(facing));
#ifndef TOON_NO_SUNS
// A sky gleams only when it is alone.
gleam *= select(1.0, 0.0, light.isSky);
#endif
// The brightest wins, so that highlights that overlap give no new tone.
toonHighlight = max(toonHighlight, min(light.color * light.falloff, vec3f(1.0)) * gleam);
#endif`,
  color: `
#ifdef TOON_SPECULAR
toon.color += toonHighlight * toonFromDisplay(uniforms.toonSpecularColor) * toonSpecularMaskColor();
#endif`,
});

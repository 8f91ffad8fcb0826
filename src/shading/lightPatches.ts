import type { Patch } from "./patch.js";

/**
 * The patches below make Babylon's light functions describe each light in `toonLight`, and return its plain colour.
 * Babylon then multiplies that by any projected texture, and `toonLightOf(info.diffuse)` is the whole light.
 */
export const LIGHT_DECLARATIONS = `
struct ToonLight {
  color: vec3f,
  ground: vec3f,
  // Towards the light. Zero for light that comes from no one side.
  direction: vec3f,
  // N·L, with its sign.
  facing: f32,
  // Distance and cone. Exactly 1 for a light that has neither.
  falloff: f32,
  isSky: bool,
}
var<private> toonLight: ToonLight;
// What Babylon's shadow value is in full shadow, for the light at hand. 1 for a light that casts none.
var<private> toonDarkness: f32;
fn toonMax(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}
// A step at x = 0, spread evenly over a width.
fn toonEdge(x: f32, width: f32) -> f32 {
  return clamp(x / max(width, 0.00001) + 0.5, 0.0, 1.0);
}
fn toonDirect(color: vec3f, direction: vec3f, facing: f32, falloff: f32) -> vec3f {
  toonLight = ToonLight(color, vec3f(0.0), direction, facing, falloff, false);
  return color;
}
fn toonSky(color: vec3f, ground: vec3f, direction: vec3f, facing: f32) -> vec3f {
  toonLight = ToonLight(color, ground, direction, facing, 1.0, true);
  return color;
}
// Light that arrives already shaded, from an area or a lightmap: a lamp that faces the surface.
fn toonGlow(received: vec3f) -> vec3f {
  let strength: f32 = clamp(toonMax(received), 0.00001, 0.9999);
  return toonDirect(received / strength, vec3f(0.0), 1.0, strength);
}
// A light function that leaves early describes nothing, so each description is used once.
fn toonLightOf(color: vec3f) -> ToonLight {
  var light: ToonLight = toonLight;
  light.color = color;
  toonLight = ToonLight(vec3f(0.0), vec3f(0.0), vec3f(0.0), 0.0, 0.0, false);
  return light;
}`;

// Even on its axis, a spot light must not pass for a light without falloff.
const CONE: Patch = ["attenuation*=", "$&0.9999*"];

/** For `lightsFragmentFunctions`, which StandardMaterial and LightBlock use. */
export const STANDARD_LIGHT_PATCHES: readonly Patch[] = [
  CONE,
  [
    "result.diffuse=ndl*diffuseColor*attenuation;",
    "result.diffuse=toonDirect(diffuseColor,lightVectorW,dot(vNormal,lightVectorW),attenuation);",
  ],
  [
    "result.diffuse=mix(groundColor,diffuseColor,ndl);",
    "result.diffuse=toonSky(diffuseColor,groundColor,lightData.xyz,dot(vNormal,lightData.xyz));",
  ],
  ["result.diffuse+=diffuseColor*data.Diffuse;", "result.diffuse=toonGlow(diffuseColor*data.Diffuse);"],
];

/** For the PBR materials. */
export const PBR_LIGHT_PATCHES: readonly Patch[] = [
  CONE,
  // Babylon keeps a hemispheric light's direction only for its own highlights.
  ["result.NdotLUnclamped=result.NdotL;", "$&result.L=lightData.xyz;"],
  [
    "return diffuseTerm*info.attenuation*info.NdotL*lightColor;",
    "return toonDirect(lightColor,info.L,info.NdotLUnclamped,info.attenuation);",
  ],
  [
    "return mix(groundColor,lightColor,info.NdotL);",
    "return toonSky(lightColor,groundColor,info.L,2.0*info.NdotL-1.0);",
  ],
  [
    "return info.areaLightDiffuse*lightColor;",
    "return toonGlow(toonFromLinear(max(info.areaLightDiffuse*lightColor,vec3f(0.0))));",
  ],
];

/** For the code that looks shadows up. */
export const SHADOW_PATCHES: readonly Patch[] = [
  [/\bshadow=computeShadow[^;]*?([\w.]*shadowsInfo\d*\.x)/g, "toonDarkness=$1;$&"],
  // PCSS turns its taps at random in each pixel, which would fray a hard edge.
  [/getRand\(vPositionFromLight\.xy\)/g, "0.0"],
  // It also fades a shadow with the distance from its caster, until the edge would cut all of it away.
  [/shadow=mix\(shadow,1\.,[^;]*;/g, ""],
];

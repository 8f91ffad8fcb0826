import type { Patch } from "./patch.js";

/**
 * The patches below make Babylon's light functions describe each light in `toonLight`, and return its plain colour.
 * Babylon then multiplies that by any projected texture, and `toonLightOf(info.diffuse)` is the whole light.
 */
export const LIGHT_DECLARATIONS = `
struct ToonLight {
  color: vec3f,
  ground: vec3f,
  // N·L, with its sign.
  facing: f32,
  // Distance and cone. Exactly 1 for a light that has neither.
  falloff: f32,
  isSky: bool,
}
var<private> toonLight: ToonLight;
fn toonMax(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}
fn toonDirect(color: vec3f, facing: f32, falloff: f32) -> vec3f {
  toonLight = ToonLight(color, vec3f(0.0), facing, falloff, false);
  return color;
}
fn toonSky(color: vec3f, ground: vec3f, h: f32) -> vec3f {
  toonLight = ToonLight(color, ground, 2.0 * h - 1.0, 1.0, true);
  return color;
}
// Light that arrives already shaded, from an area: a lamp that faces the surface.
fn toonGlow(received: vec3f) -> vec3f {
  let strength: f32 = clamp(toonMax(received), 0.00001, 0.9999);
  return toonDirect(received / strength, 1.0, strength);
}
// A light function that leaves early describes nothing, so each description is used once.
fn toonLightOf(color: vec3f) -> ToonLight {
  var light: ToonLight = toonLight;
  light.color = color;
  toonLight = ToonLight(vec3f(0.0), vec3f(0.0), 0.0, 0.0, false);
  return light;
}`;

// Even on its axis, a spot light must not pass for a light without falloff.
const CONE: Patch = ["attenuation*=", "$&0.9999*"];

/** For `lightsFragmentFunctions`, which StandardMaterial and LightBlock use. */
export const STANDARD_LIGHT_PATCHES: readonly Patch[] = [
  CONE,
  [
    "result.diffuse=ndl*diffuseColor*attenuation;",
    "result.diffuse=toonDirect(diffuseColor,dot(vNormal,lightVectorW),attenuation);",
  ],
  ["result.diffuse=mix(groundColor,diffuseColor,ndl);", "result.diffuse=toonSky(diffuseColor,groundColor,ndl);"],
  ["result.diffuse+=diffuseColor*data.Diffuse;", "result.diffuse=toonGlow(diffuseColor*data.Diffuse);"],
];

/** For the PBR materials. */
export const PBR_LIGHT_PATCHES: readonly Patch[] = [
  CONE,
  [
    "return diffuseTerm*info.attenuation*info.NdotL*lightColor;",
    "return toonDirect(lightColor,info.NdotLUnclamped,info.attenuation);",
  ],
  ["return mix(groundColor,lightColor,info.NdotL);", "return toonSky(lightColor,groundColor,info.NdotL);"],
  ["return info.areaLightDiffuse*lightColor;", "return toonGlow(info.areaLightDiffuse*lightColor);"],
];

import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { WGSL } from "../engine/dialect.js";
import type { ShaderRewrite } from "../engine/pluginInternals.js";
import { EXACT_SRGB } from "./features/exactSrgb.js";
import { uvFragmentPatches, uvVertexPatch } from "./features/uvAnimation.js";
import { PBR_LIGHT_PATCHES, SHADOW_PATCHES, STANDARD_LIGHT_PATCHES } from "./lightPatches.js";
import { applyPatches, atHook, type Patch } from "./patch.js";
import { changesColor, declarations, READ_UVS, shadeSurface, stage, startSurface } from "./stages.js";

const surfacePatches = (): Patch[] => [
  ["struct lightingInfo", `${declarations()}\n$&`],
  atHook("FRAGMENT_BEFORE_LIGHTS", startSurface()),
];

/** Takes over Babylon's sum of the lights. `color` is the expression for the colour of each. */
const sumPatches = (color: string): Patch[] => [
  ...SHADOW_PATCHES,
  // Each light of a cluster, which has no shadow.
  ["result.diffuse+=info.diffuse;", `toonAddLight(toonLightOf(${color}), 1.0);`],
  ["diffuseBase+=info.diffuse*shadow;", `toonAddLight(toonLightOf(${color}), toonLitShare(shadow, toonDarkness));`],
];

/** The patches for StandardMaterial's fragment shader. */
export const standardPatches = (): Patch[] => [
  ...STANDARD_LIGHT_PATCHES,
  ...surfacePatches(),
  ...sumPatches("info.diffuse"),
  [
    "aggShadow=aggShadow/numLights;",
    `$&${shadeSurface("toonFromDisplay", "baseColor.rgb * diffuseColor")}
#if defined(TOON_BAND_SPACE_LINEAR) || ${changesColor()}
toon.color = toonToDisplay(toon.color);
#else
// Babylon clamps the final colour, so negative light needs no clamp of its own.
toon.color = toon.albedo * toon.light;
#endif
baseColor = vec4f(mix(baseColor.rgb, toon.paint.rgb, toon.paint.a), baseColor.a);
diffuseBase = vec3f(0.0);
#ifdef TOON_LIGHTING_UNLIT
// Cancels the ambient light that Babylon adds.
diffuseColor = vec3f(1.0);
diffuseBase = -uniforms.vAmbientColor;
#endif
`,
  ],
  // finalDiffuse now holds ambient and emissive light. As in Babylon, they raise a surface no higher than its texture.
  ["finalDiffuse*baseAmbientColor", "max(toon.color, min(toon.color + finalDiffuse, baseColor.rgb))*baseAmbientColor"],
];

/** The patches for the PBR materials' fragment shader. */
const pbrPatches = (): Patch[] => [
  ...PBR_LIGHT_PATCHES,
  ...surfacePatches(),
  ["aggShadow+=shadow;", "$&toonLight.ground *= uniforms.vLightingIntensity.x;"],
  ...sumPatches("info.diffuse * uniforms.vLightingIntensity.x"),
  atHook(
    "FRAGMENT_BEFORE_FINALCOLORCOMPOSITION",
    `
// baseColor is the albedo from before Babylon took the metal's share out of it.
#ifndef METALLICWORKFLOW
// Here a metal is black with its colour in the reflectivity. Pure white there is only Babylon's default.
let toonMetal: vec3f = reflectivityOut.colorReflectanceF0;
if (toonMax(baseColor) < 0.03 && toonMax(toonMetal) > 0.25 && toonMax(1.0 - toonMetal) > 0.0) {
  baseColor = toonMetal;
}
#endif
#ifdef SS_REFRACTION
let toonOpacity: f32 = subSurfaceOut.refractionOpacity;
#else
let toonOpacity: f32 = 1.0;
#endif
// Where the sky is ambient light, the ambient colour joins it, so that rims and matcaps take both.
#if defined(TOON_AMBIENT_SKY) && defined(TOON_BAND_SPACE_LINEAR)
let toonJoined: f32 = 1.0;
toon.ambient += uniforms.vAmbientColor;
#else
let toonJoined: f32 = 0.0;
#endif${shadeSurface("toonFromLinear", "baseColor")}
#if defined(USE_EXACT_SRGB_CONVERSIONS) || ${changesColor()}
finalDiffuse = toonToLinear(toon.color);
#else
// A power curve lets the albedo stay linear, which saves converting it there and back.
finalDiffuse = baseColor * toonToLinear(max(toon.light, vec3f(0.0)));
#endif
finalDiffuse *= ambientOcclusionForDirectDiffuse * toonOpacity;
#ifdef TOON_LIGHTING_UNLIT
finalAmbient = vec3f(0.0);
#else
let toonLinearAlbedo: vec3f = mix(baseColor, toLinearSpaceVec3(toon.paint.rgb), toon.paint.a);
finalAmbient = uniforms.vAmbientColor * toonLinearAlbedo * (aoOut.ambientOcclusionColor - toonJoined) * toonOpacity;
#endif
#ifdef REFLECTION
finalIrradiance = vec3f(0.0);
#endif`,
  ),
  atHook("FRAGMENT_BEFORE_FOG", EXACT_SRGB),
];

/** The patches for OpenPBRMaterial's fragment shader, which has no shadows, clusters or lightmap. */
const openPbrPatches = (): Patch[] => [
  ...PBR_LIGHT_PATCHES,
  ...surfacePatches(),
  ["material_surface_direct+=", "toonAddLight(toonLightOf(slab_diffuse), 1.0);$&"],
  atHook(
    "FRAGMENT_BEFORE_FINALCOLORCOMPOSITION",
    `${shadeSurface("toonFromLinear", "base_color.rgb")}
material_surface_direct = toonToLinear(toon.color) * ambient_occlusion;
#ifdef REFRACTED_BACKGROUND
material_surface_direct *= 1.0 - surface_translucency_weight;
#endif`,
  ),
];

// In WGSL, Babylon's ShadowDepthWrapper leaves out what its code for point lights and see-through casters needs.
const SHADOW_WRAPPER_PATCH = /*#__PURE__*/ atHook(
  "FRAGMENT_DEFINITIONS",
  `
uniform lightDataSM: vec3f;
uniform softTransparentShadowSM: vec2f;
fn bayerDither8(pixel: vec2f) -> f32 { return 64.0 * fract(dot(pixel, vec2f(0.7548777, 0.5698403))); }`,
);

/** The rewrite of a material's shaders under these defines. With the plugin switched off, it changes nothing. */
export function toonRewrite(
  { TOON, TOON_INFLATE, TOON_OPENPBR, TOON_UV_ANIMATION, PBR }: MaterialDefines,
  language: number,
): ShaderRewrite {
  return (shader, code) => {
    const patches: Patch[] = [];
    if (shader === "vertex") {
      if (TOON_INFLATE) patches.push(atHook("VERTEX_UPDATE_POSITION", stage("vertex")));
      if (TOON_UV_ANIMATION) patches.push(uvVertexPatch());
    } else {
      if (TOON) patches.push(...(TOON_OPENPBR ? openPbrPatches() : PBR ? pbrPatches() : standardPatches()));
      if (TOON && TOON_UV_ANIMATION) patches.push(...uvFragmentPatches(READ_UVS));
      if (TOON_INFLATE && language === WGSL) patches.push(SHADOW_WRAPPER_PATCH);
    }
    return applyPatches(code, language, patches);
  };
}

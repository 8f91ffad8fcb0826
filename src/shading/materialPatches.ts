import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { WGSL } from "../engine/dialect.js";
import type { ShaderRewrite } from "../engine/pluginInternals.js";
import { ENVIRONMENT_LIGHT } from "./environment.js";
import { LIGHT_DECLARATIONS, PBR_LIGHT_PATCHES, STANDARD_LIGHT_PATCHES } from "./lightPatches.js";
import { FEATURES } from "./parameters.js";
import { applyPatches, atHook, type Patch } from "./patch.js";
import { defaultInputs } from "./shaderInputs.js";
import { declareTextures } from "./textures.js";

const stage = (name: "functions" | "bindings" | "vertex" | "surface" | "light" | "color"): string =>
  FEATURES.map((feature) => feature[name] ?? "").join("");

/** The structs and functions of every feature. They read no uniform. */
export const shaderFunctions = (): string => LIGHT_DECLARATIONS + stage("functions");

const SURFACE = `
// Colours are in band space, except for the paint, which is as displayed and covers the albedo by its alpha.
struct ToonSurface {
  normal: vec3f,
  view: vec3f,
  uv: vec2f,
  paint: vec4f,
  albedo: vec3f,
  light: vec3f,
  color: vec3f,
}
var<private> toon: ToonSurface;
#ifdef TOON_BAND_SPACE_LINEAR
fn toonFromDisplay(color: vec3f) -> vec3f { return toLinearSpaceVec3(color); }
fn toonToDisplay(color: vec3f) -> vec3f { return toGammaSpaceVec3(color); }
fn toonFromLinear(color: vec3f) -> vec3f { return color; }
fn toonToLinear(color: vec3f) -> vec3f { return color; }
#else
fn toonFromDisplay(color: vec3f) -> vec3f { return color; }
fn toonToDisplay(color: vec3f) -> vec3f { return color; }
fn toonFromLinear(color: vec3f) -> vec3f { return toGammaSpaceVec3(color); }
fn toonToLinear(color: vec3f) -> vec3f { return toLinearSpaceVec3(color); }
#endif`;

const sharedPatches = (): Patch[] => [
  // Each light of a cluster, which has no shadow.
  ["result.diffuse+=info.diffuse;", "toonAddLight(toonLightOf(info.diffuse), 1.0);"],
  [
    "struct lightingInfo",
    `${shaderFunctions()}${SURFACE}${declareTextures(defaultInputs().textures)}${stage("bindings")}\n$&`,
  ],
  atHook(
    "FRAGMENT_BEFORE_LIGHTS",
    `
toon = ToonSurface(normalW, viewDirectionW, vec2f(0.0), vec4f(0.0), vec3f(0.0), vec3f(0.0), vec3f(0.0));
#ifdef MAINUV1
toon.uv = fragmentInputs.vMainUV1;
#endif
toonLightOf(vec3f(0.0));${stage("surface")}`,
  ),
];

// Babylon's own sum, diffuseBase, is left with only the lights that are baked into a lightmap.
const shade = (convert: string, albedo: string): string => `${ENVIRONMENT_LIGHT}
toon.albedo = mix(${convert}(${albedo}), toonFromDisplay(toon.paint.rgb), toon.paint.a);${stage("light")}
#if defined(LIGHTMAP) && !defined(TOON_LIGHTING_UNLIT)
toon.light += ${convert}(diffuseBase);
#endif
toon.color = toon.albedo * max(toon.light, vec3f(0.0));${stage("color")}`;

const ADD_LIGHT = "diffuseBase+=info.diffuse*shadow;";

/** The patches for StandardMaterial's fragment shader. */
const standardPatches = (): Patch[] => [
  ...STANDARD_LIGHT_PATCHES,
  ...sharedPatches(),
  [ADD_LIGHT, "toonAddLight(toonLightOf(info.diffuse), shadow);"],
  [
    "aggShadow=aggShadow/numLights;",
    `$&${shade("toonFromDisplay", "baseColor.rgb * diffuseColor")}
toon.color = toonToDisplay(toon.color);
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
  ...sharedPatches(),
  [
    ADD_LIGHT,
    "toonLight.ground *= uniforms.vLightingIntensity.x;" +
      "toonAddLight(toonLightOf(info.diffuse * uniforms.vLightingIntensity.x), shadow);",
  ],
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
#endif${shade("toonFromLinear", "baseColor")}
finalDiffuse = toonToLinear(toon.color) * ambientOcclusionForDirectDiffuse * toonOpacity;
#ifdef TOON_LIGHTING_UNLIT
finalAmbient = vec3f(0.0);
#else
let toonLinearAlbedo: vec3f = mix(baseColor, toLinearSpaceVec3(toon.paint.rgb), toon.paint.a);
finalAmbient = uniforms.vAmbientColor * toonLinearAlbedo * aoOut.ambientOcclusionColor * toonOpacity;
#endif
#ifdef REFLECTION
finalIrradiance = vec3f(0.0);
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
export function toonRewrite({ TOON, TOON_INFLATE, PBR }: MaterialDefines, language: number): ShaderRewrite {
  return (shader, code) => {
    const patches: Patch[] = [];
    if (shader === "vertex") {
      if (TOON_INFLATE) patches.push(atHook("VERTEX_UPDATE_POSITION", stage("vertex")));
    } else {
      if (TOON) patches.push(...(PBR ? pbrPatches() : standardPatches()));
      if (TOON_INFLATE && language === WGSL) patches.push(SHADOW_WRAPPER_PATCH);
    }
    return applyPatches(code, language, patches);
  };
}

import { ENVIRONMENT_LIGHT } from "./environment.js";
import { LIGHT_DECLARATIONS, PBR_LIGHT_PATCHES, STANDARD_LIGHT_PATCHES } from "./lightPatches.js";
import { FEATURES } from "./parameters.js";
import { atHook, type Patch } from "./patch.js";

const stage = (name: "functions" | "bindings" | "vertex" | "surface" | "light" | "color"): string =>
  FEATURES.map((feature) => feature[name] ?? "").join("");

/** The structs and functions of every feature. They read no uniform. */
export const shaderFunctions = (): string => LIGHT_DECLARATIONS + stage("functions");

const SURFACE = `
// Colours are in band space, except for the paint, which is as displayed and covers the albedo by its alpha.
struct ToonSurface {
  normal: vec3f,
  view: vec3f,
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
  ["struct lightingInfo", `${shaderFunctions()}${SURFACE}${stage("bindings")}\n$&`],
  atHook(
    "FRAGMENT_BEFORE_LIGHTS",
    `
toon = ToonSurface(normalW, viewDirectionW, vec4f(0.0), vec3f(0.0), vec3f(0.0), vec3f(0.0));
toonLightOf(vec3f(0.0));${stage("surface")}${ENVIRONMENT_LIGHT}`,
  ),
];

// Babylon's own sum, diffuseBase, is left with only the lights that are baked into a lightmap.
const shade = (albedo: string): string => `
toon.albedo = mix(${albedo}, toonFromDisplay(toon.paint.rgb), toon.paint.a);${stage("light")}
toon.color = toon.albedo * max(toon.light + diffuseBase, vec3f(0.0));${stage("color")}`;

const ADD_LIGHT = "diffuseBase+=info.diffuse*shadow;";

/** The patches for StandardMaterial's fragment shader. */
export const standardPatches = (): Patch[] => [
  ...STANDARD_LIGHT_PATCHES,
  ...sharedPatches(),
  [ADD_LIGHT, "toonAddLight(toonLightOf(info.diffuse), shadow);"],
  [
    "aggShadow=aggShadow/numLights;",
    `$&${shade("toonFromDisplay(baseColor.rgb * diffuseColor)")}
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
export const pbrPatches = (): Patch[] => [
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
#endif${shade("toonFromLinear(baseColor)")}
finalDiffuse = toonToLinear(toon.color) * ambientOcclusionForDirectDiffuse * toonOpacity;
#ifdef TOON_LIGHTING_UNLIT
finalAmbient = vec3f(0.0);
#else
finalAmbient = uniforms.vAmbientColor * toonToLinear(toon.albedo) * aoOut.ambientOcclusionColor * toonOpacity;
#endif
#ifdef REFLECTION
finalIrradiance = vec3f(0.0);
#endif`,
  ),
];

/** The patches for the vertex shader of either kind of material. */
export const vertexPatches = (): Patch[] => [atHook("VERTEX_UPDATE_POSITION", stage("vertex"))];

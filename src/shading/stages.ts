import { ENVIRONMENT_LIGHT } from "./environment.js";
import { LIGHT_DECLARATIONS } from "./lightPatches.js";
import { FEATURES } from "./parameters.js";
import { defaultInputs, defineName } from "./shaderInputs.js";
import { declareTextures } from "./textures.js";

/** The code of every feature for one stage. */
export const stage = (
  name: "functions" | "bindings" | "vertex" | "surface" | "eachLight" | "light" | "color",
): string => FEATURES.map((feature) => feature[name] ?? "").join("");

/** The `#if` condition under which the colour is more than albedo × light. */
export const changesColor = (): string =>
  FEATURES.filter(({ color }) => color)
    .map(({ parameters }) => `defined(TOON_${defineName(Object.keys(parameters)[0])})`)
    .join(" || ");

const SURFACE = `
// Colours are in band space, except for the paint, which is as displayed and covers the albedo by its alpha.
struct ToonSurface {
  normal: vec3f,
  view: vec3f,
  uv: vec2f,
  uv2: vec2f,
  paint: vec4f,
  // Added to h before it is banded.
  shift: f32,
  toLight: vec3f,
  albedo: vec3f,
  // The banded light, what it would be in the top band, and the light that takes no bands.
  light: vec3f,
  full: vec3f,
  ambient: vec3f,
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

/** Every struct and function, to go before Babylon's light functions. */
export const declarations = (): string => `
${LIGHT_DECLARATIONS}${stage("functions")}${SURFACE}${declareTextures(defaultInputs().textures)}${stage("bindings")}
fn toonAddLight(given: ToonLight, lit: f32) {
  var light: ToonLight = given;${stage("eachLight")}
  toonShine(light, toonHalfLambert(light, lit));
  toonDarkness = 1.0;
}`;

/** Copies the mesh's UVs into `toon`. */
export const READ_UVS = `
#ifdef MAINUV1
toon.uv = fragmentInputs.vMainUV1;
#endif
#ifdef MAINUV2
toon.uv2 = fragmentInputs.vMainUV2;
#endif`;

/** Sets `toon` up, before the lights. */
export const startSurface = (): string => `
let toonZero: vec3f = vec3f(0.0);
toon = ToonSurface(normalW, viewDirectionW, vec2f(0.0), vec2f(0.0), vec4f(0.0), 0.0, toonZero, toonZero, toonZero, toonZero, toonZero, toonZero);${READ_UVS}
toonDarkness = 1.0;
toonLightOf(toonZero);${stage("surface")}`;

// Baked light is banded like any other: as a lamp where Babylon adds it, and as a tone where Babylon multiplies by it.
const lightmap = (toBandSpace: string): string => `
#if defined(LIGHTMAP) && !defined(TOON_LIGHTING_UNLIT)
#ifdef LIGHTMAPEXCLUDED
// Babylon's own sum is left with only the lights that are baked in.
toonAddLight(toonLightOf(toonGlow(${toBandSpace}(diffuseBase))), 1.0);
#elif !defined(USELIGHTMAPASSHADOWMAP)
toonAddLight(toonLightOf(toonGlow(${toBandSpace}(lightmapColor.rgb))), 1.0);
lightmapColor = vec4f(0.0);
#elif defined(TOON_LIGHTING_BANDS)
let toonBaked: vec3f = ${toBandSpace}(lightmapColor.rgb) + 0.0001;
let toonBakedTone: vec3f = toonWithStrength(toonBaked, 1.0) * toonTone(toonMax(toonBaked), toonPixelOf(toonMax(toonBaked)));
lightmapColor = vec4f(${toBandSpace.replace("From", "To")}(toonBakedTone), 1.0);
#endif
#endif`;

/** Works `toon.color` out, after the lights. `toBandSpace` converts the material's colours, such as `albedo`. */
export const shadeSurface = (toBandSpace: "toonFromDisplay" | "toonFromLinear", albedo: string): string => `
${ENVIRONMENT_LIGHT}${lightmap(toBandSpace)}
toon.albedo = ${toBandSpace}(${albedo});
#ifdef TOON_RIM_MODE_INK
toon.albedo = mix(toon.albedo, toonFromDisplay(toon.paint.rgb), toon.paint.a);
#endif${stage("light")}
toon.color = toon.albedo * max(toon.light, vec3f(0.0));${stage("color")}`;

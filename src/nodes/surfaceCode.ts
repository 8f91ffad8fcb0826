import { inLanguage } from "../engine/dialect.js";
import { standardPatches } from "../shading/materialPatches.js";
import { applyPatches } from "../shading/patch.js";

/** Babylon's light functions, and the code that calls them for each light. */
export interface LightCode {
  readonly functions: string;
  readonly loop: string;
}

// Each of these is filled by the block's input of the same name, if it has one and that is connected.
const INPUTS = `
var<private> toonInWorldPosition: vec4f = vec4f(0.0);
var<private> toonInWorldNormal: vec4f = vec4f(1.0);
var<private> toonInCameraPosition: vec3f = vec3f(1.0);
var<private> toonInView: mat4x4f;
var<private> toonInUv: vec2f = vec2f(0.0);
var<private> toonInUv2: vec2f = vec2f(0.0);
var<private> toonInDiffuseColor: vec3f = vec3f(1.0);
var<private> toonInAmbientColor: vec3f = vec3f(0.0);
var<private> toonInValue: f32 = 0.0;
`;

// The lines of StandardMaterial's fragment shader that the plugin's patches touch, under the same names.
const BEFORE_LIGHTS = `
fn toonShadeSurface() -> vec4f {
  let viewDirectionW: vec3f = normalize(toonInCameraPosition - toonInWorldPosition.xyz);
  let view: mat4x4f = toonInView;
  // Babylon keeps the handedness of the view in w.
  let vEyePosition: vec4f = vec4f(toonInCameraPosition, sign((view * vec4f(viewDirectionW, 0.0)).z * determinant(view)));
  // A mesh without normals is flat shaded.
  let face: vec3f = cross(dpdx(toonInWorldPosition.xyz), dpdy(toonInWorldPosition.xyz));
  let hasNormal: bool = length(toonInWorldNormal.xyz) > 0.0;
  var normalW: vec3f = normalize(select(face * sign(dot(face, viewDirectionW)), toonInWorldNormal.xyz, hasNormal));
  var baseColor: vec4f = vec4f(toonInDiffuseColor, 1.0);
  var diffuseColor: vec3f = vec3f(1.0);
  var diffuseBase: vec3f = vec3f(0.0);
  var specularBase: vec3f = vec3f(0.0);
  var glossiness: f32 = 1.0;
  var shadow: f32 = 1.0;
  var aggShadow: f32 = 0.000001;
  var numLights: f32 = 0.000001;
  var info: lightingInfo;
#define CUSTOM_FRAGMENT_BEFORE_LIGHTS
`;

const AFTER_LIGHTS = `
  aggShadow=aggShadow/numLights;
  let finalDiffuse: vec3f = clamp(diffuseBase + toonInAmbientColor, vec3f(0.0), vec3f(1.0)) * baseColor.rgb;
  let baseAmbientColor: f32 = 1.0;
  return vec4f(finalDiffuse*baseAmbientColor, aggShadow);
}
`;

/** What StandardMaterial's varyings and uniforms are in a graph. */
const STAND_INS: Readonly<Record<string, string>> = {
  vPositionW: "toonInWorldPosition.xyz",
  view: "view",
  vEyePosition: "vEyePosition",
  vViewDepth: "abs((view * toonInWorldPosition).z)",
  vMainUV1: "toonInUv",
  vAmbientColor: "toonInAmbientColor",
  vMainUV2: "toonInUv2",
  MAINUV1: "TOON",
  MAINUV2: "TOON",
};

/**
 * The plugin's whole fragment code, as the function `toonShadeSurface`, which returns the colour and the mean shadow.
 * It is made as the plugin makes it, by the same patches, so every shading feature reaches the blocks by itself.
 */
export function surfaceCode(language: number, lights?: LightCode): string {
  const functions = lights?.functions ?? inLanguage(language, "struct lightingInfo {diffuse: vec3f,}");
  const [inputs, before, after] = [INPUTS, BEFORE_LIGHTS, AFTER_LIGHTS].map((part) => inLanguage(language, part));
  const code = inputs + functions + before + (lights?.loop ?? "") + after;
  const patches = standardPatches().filter(([find]) => lights || code.includes(String(find)));
  const patched = replaceNames(applyPatches(code, language, patches), STAND_INS);
  // The patched light functions take names of their own, and leave Babylon's to its blocks.
  return patched.replace(/\b(?=lightingInfo|compute\w*Lighting|basicSpotLighting|get\w*Attenuation)/g, "toon_");
}

/** Puts other expressions in the place of uniforms and varyings, in either language. */
export const replaceNames = (code: string, expressions: Readonly<Record<string, string>>): string =>
  code.replace(/(?:\b(?:uniforms|scene|fragmentInputs)\.)?(\w+)/g, (whole, name: string) =>
    Object.hasOwn(expressions, name) ? expressions[name] : whole,
  );

/** Makes the library's shader names one block's own: `toonRim` becomes `toon2Rim`, and `TOON_RIM` `TOON2_RIM`. */
export const numbered = (code: string, id: number): string => code.replace(/\btoon/gi, `$&${id}`);

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { reflectionOf } from "../engine/pluginInternals.js";
import { environmentOf } from "./environment.js";
import { isOfClass } from "./materials.js";

/** The defines that follow from the material and its lights, where the others follow from the options. */
export const SCENE_DEFINES = {
  TOON: false,
  TOON_OPENPBR: false,
  TOON_ENVIRONMENT: false,
  TOON_NO_SUNS: false,
  TOON_NO_LAMPS: false,
  TOON_NO_RIVALS: false,
};

// Smooth highlights have no place on flat bands, and a shader without them is faster.
const SMOOTH_TERMS = ["SPECULARTERM", "CLEARCOAT", "SHEEN", "IRIDESCENCE", "ANISOTROPIC", "SS_TRANSLUCENCY"];
const REFLECTION_TERMS = [
  "REFLECTION",
  "USESPHERICALFROMREFLECTIONMAP",
  "USESPHERICALINVERTEX",
  "USEIRRADIANCEMAP",
  "REFRACTED_ENVIRONMENT",
];

function drop(defines: MaterialDefines, names: readonly string[]): void {
  for (const name of names) if (defines[name]) defines[name] = false;
}

/** Switches off Babylon's highlights. OpenPBR's shader cannot do without them, and has its result replaced instead. */
export function dropSmoothTerms(defines: MaterialDefines): void {
  if (!defines.TOON_OPENPBR) drop(defines, SMOOTH_TERMS);
}

/** Whether the material takes light at all. Unlit materials and skyboxes stay as they are. */
export const isLit = (material: Material, defines: MaterialDefines): boolean =>
  !defines.UNLIT && !defines.REFLECTIONMAP_SKYBOX && !(material as StandardMaterial).disableLighting;

/** A wash makes a drawing of the whole picture, so it takes unlit models too, as avatars often are. They stay unlit. */
export function washUnlit(material: Material, defines: MaterialDefines): void {
  if (!defines.TOON_WASHES || !(material as PBRMaterial).unlit) return;
  defines.UNLIT = defines.TOON_LIGHTING_BANDS = defines.TOON_LIGHTING_LAMBERT = false;
  defines.TOON_LIGHTING_UNLIT = true;
}

/** Fits Babylon's own defines to toon shading, and sets those that depend on the lights. */
export function fitDefines(material: Material, defines: MaterialDefines): void {
  defines.TOON_OPENPBR = isOfClass(material, "OpenPBRMaterial");
  const reflection = reflectionOf(material).texture;
  // A mirror shows the toon scene itself, so it stays.
  const isMirror = !!reflection?.isRenderTarget && !reflection.isCube;
  if (!isMirror) drop(defines, REFLECTION_TERMS);
  dropSmoothTerms(defines);
  // Summed bands follow their formula alone, and StandardMaterial has no image-based light, unless there is no other.
  const joinsLights =
    (defines.PBR || defines.TOON_OPENPBR) &&
    (defines.TOON_AMBIENT_SKY || (defines.TOON_LIGHTING_BANDS && defines.TOON_LIGHTS_COMBINED));
  defines.TOON_ENVIRONMENT = !isMirror && !!environmentOf(material) && !!(joinsLights || !defines.LIGHT0);

  // The commonest scenes, with skies alone or skies and suns, do without the code for the other lights.
  let skies = Number(defines.TOON_ENVIRONMENT);
  let suns = 0;
  defines.TOON_NO_LAMPS = !defines.LIGHTMAP;
  for (let i = 0; defines[`LIGHT${i}`]; i++) {
    if (defines[`HEMILIGHT${i}`]) skies++;
    else suns++;
    if (!defines[`HEMILIGHT${i}`] && !defines[`DIRLIGHT${i}`]) defines.TOON_NO_LAMPS = false;
  }
  defines.TOON_NO_SUNS = suns === 0;
  defines.TOON_NO_RIVALS = defines.TOON_NO_LAMPS && suns <= 1 && skies <= 1;
}

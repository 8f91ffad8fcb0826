import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { reflectionOf } from "../engine/pluginInternals.js";
import { environmentOf } from "./environment.js";

// Smooth highlights have no place on flat bands, and a shader without them is faster.
const SMOOTH_TERMS = ["SPECULARTERM", "CLEARCOAT", "SHEEN", "IRIDESCENCE", "ANISOTROPIC", "SS_TRANSLUCENCY"];
const REFLECTION_TERMS = ["REFLECTION", "USESPHERICALFROMREFLECTIONMAP", "USESPHERICALINVERTEX", "USEIRRADIANCEMAP"];

/** Whether the material takes light at all. Unlit materials and skyboxes stay as they are. */
export const isLit = (material: Material, defines: MaterialDefines): boolean =>
  !defines.UNLIT && !defines.REFLECTIONMAP_SKYBOX && !(material as StandardMaterial).disableLighting;

/** Fits Babylon's own defines to toon shading, and decides whether the environment lights the surface. */
export function fitDefines(material: Material, defines: MaterialDefines): void {
  const reflection = reflectionOf(material).texture;
  // A mirror shows the toon scene itself, so it stays.
  const isMirror = !!reflection?.isRenderTarget && !reflection.isCube;
  for (const name of isMirror ? SMOOTH_TERMS : [...SMOOTH_TERMS, ...REFLECTION_TERMS]) {
    if (defines[name]) defines[name] = false;
  }
  // Summed lights follow their formula alone, and StandardMaterial has no image-based light, unless there is no other.
  const joinsLights = defines.PBR && defines.TOON_LIGHTING_BANDS && defines.TOON_LIGHTS_COMBINED;
  defines.TOON_ENVIRONMENT = !isMirror && !!environmentOf(material) && !!(joinsLights || !defines.LIGHT0);
}

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";

/** Whether the material is of the named class or a subclass. Importing the class would cost a megabyte. */
export function isOfClass(material: Material, className: string): boolean {
  for (let type = Object.getPrototypeOf(material); type?.getClassName; type = Object.getPrototypeOf(type)) {
    if (type.getClassName.call(material) === className) return true;
  }
  return false;
}

/** The sub-materials of a MultiMaterial. Other materials have none. */
export const subMaterialsOf = (material: Material): Material[] =>
  (material as MultiMaterial).subMaterials?.filter((part) => !!part) ?? [];

/** Why a material takes no toon plugin, or null if it takes one. A MultiMaterial hands it to its sub-materials. */
export function whyNoPlugin(material: Material): string | null {
  if (
    ["StandardMaterial", "PBRBaseMaterial", "OpenPBRMaterial", "MultiMaterial"].some((name) =>
      isOfClass(material, name),
    )
  )
    return null;
  return `${material.getClassName()} has shaders of its own; toon shading needs a StandardMaterial or a PBR material.`;
}

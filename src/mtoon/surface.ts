import { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { clamp } from "./block.js";
import type { Maps } from "./maps.js";
import type { MToon } from "./mtoon.js";

/** Sets what MToon leaves to the material itself: base colour, normals, emission, alpha and sides. */
export function setSurface(material: PBRMaterial, mtoon: MToon, { base, normal, emissive }: Maps): void {
  material.unlit = mtoon.isUnlit;
  material.metallic = 0;
  material.albedoColor = mtoon.baseColor.clone();
  material.albedoTexture = base ?? null;
  // An unlit material may keep the emission of a shader that it had before.
  if (!mtoon.isUnlit) material.emissiveColor = mtoon.emissive.clone();
  material.emissiveTexture = emissive ?? null;
  // The scene's ambient colour is ambient light like any other.
  if (!mtoon.isUnlit) material.ambientColor = Color3.White();
  material.backFaceCulling = !mtoon.doubleSided;
  material.twoSidedLighting = mtoon.doubleSided;

  material.bumpTexture = normal ?? null;
  if (normal) {
    normal.level = mtoon.normalScale;
    material.invertNormalMapY = material.getScene().useRightHandedSystem;
    material.invertNormalMapX = !material.invertNormalMapY;
  }

  if (mtoon.alphaMode === "OPAQUE") return;
  const isBlended = mtoon.alphaMode === "BLEND";
  material.transparencyMode = isBlended ? Material.MATERIAL_ALPHABLEND : Material.MATERIAL_ALPHATEST;
  material.alpha = clamp(mtoon.alpha, 0, 1);
  material.alphaCutOff = mtoon.alphaCutoff;
  material.forceDepthWrite = isBlended && mtoon.transparentWithZWrite;
  if (base) base.hasAlpha = material.useAlphaFromAlbedoTexture = true;
}

/**
 * The `alphaIndex` that puts a mesh in MToon's order: Unity's queue numbers, but for offset 0 without depth write. That
 * keeps Babylon's default, which is the last, and so sorts with other materials by distance.
 */
export function alphaIndexOf({ alphaMode, transparentWithZWrite, renderQueueOffset }: MToon): number {
  if (alphaMode !== "BLEND") return Number.MAX_VALUE;
  if (transparentWithZWrite) return 2501 + Math.max(renderQueueOffset, 0);
  return renderQueueOffset < 0 ? 3000 + renderQueueOffset : Number.MAX_VALUE;
}

import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import type { Block } from "./block.js";
import type { MapReference, MToon } from "./mtoon.js";

/** The name of the glTF extension. */
export const MTOON_1 = "VRMC_materials_mtoon";

const BLACK = [0, 0, 0];
const UV_SETS = [0, 1, 2, 3, 4, 5];

/** A colour from the first three of some numbers. */
export const colorOf = ([r, g, b]: readonly number[]): Color3 =>
  new Color3(Math.max(r, 0), Math.max(g, 0), Math.max(b, 0));

function readMap(info: Block, textureCount: number): MapReference | undefined {
  info.require("index");
  const index = info.texture("index", textureCount);
  if (index === undefined) return undefined;
  const transform = info.block("extensions").block("KHR_texture_transform");
  return {
    field: info.pathOf("index"),
    index,
    texCoord: (transform.has("texCoord") ? transform : info).choice("texCoord", UV_SETS),
    offset: transform.numbers("offset", [0, 0]),
    scale: transform.numbers("scale", [1, 1]),
    rotation: transform.number("rotation", 0),
  };
}

/** Reads a glTF material that has the MToon 1.0 extension. */
export function readMToon1(material: Block, textureCount: number): MToon {
  const extensions = material.block("extensions");
  const mtoon = extensions.block(MTOON_1);
  const pbr = material.block("pbrMetallicRoughness");
  const map = (owner: Block, name: string): MapReference | undefined => readMap(owner.block(name), textureCount);
  mtoon.require("specVersion");
  mtoon.choice("specVersion", ["1.0", "1.0-beta"]);

  const base = pbr.numbers("baseColorFactor", [1, 1, 1, 1]);
  const maps = {
    base: map(pbr, "baseColorTexture"),
    normal: map(material, "normalTexture"),
    emissive: map(material, "emissiveTexture"),
    shade: map(mtoon, "shadeMultiplyTexture"),
    shift: map(mtoon, "shadingShiftTexture"),
    matcap: map(mtoon, "matcapTexture"),
    rim: map(mtoon, "rimMultiplyTexture"),
    outlineWidth: map(mtoon, "outlineWidthMultiplyTexture"),
    uvMask: map(mtoon, "uvAnimationMaskTexture"),
  };
  // VRM had an extension of its own for this before glTF did.
  const emissiveStrength = extensions.has("KHR_materials_emissive_strength")
    ? extensions.block("KHR_materials_emissive_strength").number("emissiveStrength", 1, 0)
    : extensions.block("VRMC_materials_hdr_emissiveMultiplier").number("emissiveMultiplier", 1, 0);

  return {
    isUnlit: false,
    alphaMode: material.choice("alphaMode", ["OPAQUE", "MASK", "BLEND"]),
    alphaCutoff: material.number("alphaCutoff", 0.5, 0),
    transparentWithZWrite: mtoon.flag("transparentWithZWrite"),
    renderQueueOffset: mtoon.number("renderQueueOffsetNumber", 0, -9, 9),
    doubleSided: material.flag("doubleSided"),
    baseColor: colorOf(base),
    alpha: base[3],
    normalScale: maps.normal ? material.block("normalTexture").number("scale", 1) : 1,
    emissive: colorOf(material.numbers("emissiveFactor", BLACK)).scale(emissiveStrength),
    // The specification's text says black, and its schema white.
    shadeColor: colorOf(mtoon.numbers("shadeColorFactor", BLACK)),
    shadingShift: mtoon.number("shadingShiftFactor", 0),
    shadingShiftScale: maps.shift ? mtoon.block("shadingShiftTexture").number("scale", 1) : 1,
    shadingToony: mtoon.share("shadingToonyFactor", 0.9),
    giEqualization: mtoon.share("giEqualizationFactor", 0.9),
    matcapColor: colorOf(mtoon.numbers("matcapFactor", [1, 1, 1])),
    rimColor: colorOf(mtoon.numbers("parametricRimColorFactor", BLACK)),
    rimFresnelPower: mtoon.number("parametricRimFresnelPowerFactor", 5, 0),
    rimLift: mtoon.number("parametricRimLiftFactor", 0),
    rimLightingMix: mtoon.share("rimLightingMixFactor", 1),
    outlineWidthMode: mtoon.choice("outlineWidthMode", ["none", "worldCoordinates", "screenCoordinates"]),
    outlineWidth: mtoon.number("outlineWidthFactor", 0, 0),
    outlineColor: colorOf(mtoon.numbers("outlineColorFactor", BLACK)),
    outlineLightingMix: mtoon.share("outlineLightingMixFactor", 1),
    scrollX: mtoon.number("uvAnimationScrollXSpeedFactor", 0),
    scrollY: mtoon.number("uvAnimationScrollYSpeedFactor", 0),
    rotationSpeed: mtoon.number("uvAnimationRotationSpeedFactor", 0),
    maps,
    channels: { outlineWidth: "g", uvMask: "b" },
  };
}

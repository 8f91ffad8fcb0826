import { Vector3 } from "@babylonjs/core";
import { colorDistance, type Picture, type Rgb } from "../support/picture.js";
import { CELL, centreOf } from "./files.js";
import { EYE_DISTANCE, PAINTS, SKY, SUN } from "./rig.js";

const saturate = (value: number) => Math.min(Math.max(value, 0), 1);
const mix = (a: number, b: number, share: number) => a + (b - a) * share;

/** From sRGB to linear light. */
export const decode = (value) => (value < 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** From linear light to sRGB. */
export const encode = (value) => (value < 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);

/** The MToon 1.0 formulas, in linear light, for the point of a ball that has this normal. */
export function mtoonColor(material, normal: Vector3, view: Vector3, { time = 0, sky = SKY }) {
  const block = material.extensions.VRMC_materials_mtoon;
  const texel = (info, [u, v], absent = 1) => {
    if (!info) return [absent, absent, absent];
    const { offset = [0, 0], scale = [1, 1], rotation = 0 } = info.extensions?.KHR_texture_transform ?? {};
    const [x, y, cos, sin] = [u * scale[0], v * scale[1], Math.cos(rotation), Math.sin(rotation)];
    return PAINTS[info.index](offset[0] + cos * x + sin * y, offset[1] - sin * x + cos * y);
  };
  const [p, r] = [normal.x / 2, -normal.y / 2];
  const elapsed = time * texel(block.uvAnimationMaskTexture, [0.5 + p, 0.5 + r])[2];
  const angle = (block.uvAnimationRotationSpeedFactor ?? 0) * elapsed;
  const uv = [
    0.5 + p * Math.cos(angle) + r * Math.sin(angle) + (block.uvAnimationScrollXSpeedFactor ?? 0) * elapsed,
    0.5 - p * Math.sin(angle) + r * Math.cos(angle) + (block.uvAnimationScrollYSpeedFactor ?? 0) * elapsed,
  ];
  const paint = (factor, info, at = uv, absent = 1) =>
    texel(info, at, absent).map((value, i) => decode(value) * factor[i]);

  const base = paint(material.pbrMetallicRoughness.baseColorFactor, material.pbrMetallicRoughness.baseColorTexture);
  const shade = paint(block.shadeColorFactor ?? [0, 0, 0], block.shadeMultiplyTexture);
  const emission = paint(material.emissiveFactor ?? [0, 0, 0], material.emissiveTexture);
  const shift =
    (block.shadingShiftFactor ?? 0) +
    (block.shadingShiftTexture?.scale ?? 1) * texel(block.shadingShiftTexture, uv, 0)[0];
  const lit = saturate(0.5 + (normal.dot(SUN.toward) + shift) / (2 * (1 - (block.shadingToonyFactor ?? 0.9)) + 1e-9));
  const across = new Vector3(view.z, 0, -view.x).normalize();
  const capUv = [0.5 + 0.495 * across.dot(normal), 0.5 - 0.495 * view.cross(across).dot(normal)];
  const cap = paint(block.matcapFactor ?? [1, 1, 1], block.matcapTexture, capUv, 0);
  const fresnel =
    saturate(1 - normal.dot(view) + (block.parametricRimLiftFactor ?? 0)) **
    Math.max(block.parametricRimFresnelPowerFactor ?? 5, 1e-5);
  const rimMap = paint([1, 1, 1], block.rimMultiplyTexture);

  return [0, 1, 2].map((i) => {
    const ambient = mix(sky.ground[i], sky.color[i], 0.5 + 0.5 * normal.y * (1 - (block.giEqualizationFactor ?? 0.9)));
    const rim = (cap[i] + fresnel * (block.parametricRimColorFactor?.[i] ?? 0)) * rimMap[i];
    const rimLight = mix(1, SUN.color[i] + ambient, block.rimLightingMixFactor ?? 1);
    return SUN.color[i] * mix(shade[i], base[i], lit) + base[i] * ambient + rim * rimLight + emission[i];
  });
}

/** For each ball of a grid, the largest difference from the formulas, leaving out its edge and the pixels at a step. */
export function errorsOf(picture: Picture, materials, columns: number, setting = {}) {
  const pixels = picture.width / columns;
  return materials.map((material, i) => {
    const toEye = new Vector3(0, 0, EYE_DISTANCE).subtract(Vector3.FromArray(centreOf(i, materials.length, columns)));
    const shown = (x: number, y: number) => {
      const [u, v] = [x, y].map((at) => ((at + 0.5) / pixels - 0.5) * CELL);
      if (u * u + v * v > 0.95) return null;
      const normal = new Vector3(u, -v, Math.sqrt(1 - u * u - v * v));
      const linear = mtoonColor(material, normal, toEye.subtract(normal).normalize(), setting);
      return linear.map((value) => 255 * encode(saturate(value))) as Rgb;
    };
    const errors = [];
    for (let y = 0; y < pixels; y++) {
      for (let x = 0; x < pixels; x++) {
        const [here, ...near] = [shown(x, y), shown(x - 1, y), shown(x + 1, y), shown(x, y - 1), shown(x, y + 1)];
        if (near.includes(null)) continue;
        // On a slope, a point's colour is the mean of its neighbours'.
        if (colorDistance(here, here.map((_, c) => near.reduce((sum, each) => sum + each[c] / 4, 0)) as Rgb) > 2)
          continue;
        errors.push(colorDistance(here, picture.at((i % columns) * pixels + x, Math.floor(i / columns) * pixels + y)));
      }
    }
    if (errors.length < 0.3 * pixels * pixels)
      throw new Error(`Only ${errors.length} pixels of ball ${i} were compared.`);
    return Math.max(...errors);
  });
}

import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { type Block, clamp } from "./block.js";
import type { MapReference, MToon } from "./mtoon.js";
import { colorOf } from "./readMToon1.js";

const OUTLINE_MODES = ["none", "worldCoordinates", "screenCoordinates"] as const;
// Centimetres, and hundredths of half the screen's height.
const OUTLINE_UNITS = [0, 0.01, 0.005];
const BLACK = [0, 0, 0];
// In the order of `_BlendMode`.
const UNLIT_SHADERS = ["VRM/UnlitTexture", "VRM/UnlitCutout", "VRM/UnlitTransparent", "VRM/UnlitTransparentZWrite"];

/** Whether a shader is VRM 0.x's own. For any other, the glTF material is all there is. */
export const isVrmShader = (shader: unknown): shader is string =>
  ["VRM/MToon", ...UNLIT_SHADERS].includes(shader as string);

/**
 * Reads an entry of VRM 0.x's `materialProperties`, and converts it as UniVRM's migrator does. Its `renderQueueOffset`
 * is still Unity's queue number: see `withRankedQueues`.
 */
export function readMToon0(entry: Block, shader: string, textureCount: number): MToon {
  const [floats, vectors, textures, keywords] = [
    "floatProperties",
    "vectorProperties",
    "textureProperties",
    "keywordMap",
  ].map((name) => entry.block(name));
  const linear = (srgb: readonly number[]): Color3 => colorOf(srgb).toLinearSpace(true);

  // Unity's v points up, and its main map's tiling holds for every map but the matcap.
  const [offsetU, offsetV, scaleU, scaleV] = vectors.numbers("_MainTex", [0, 0, 1, 1]);
  const map = (
    name: string,
    offset = [offsetU, 1 - scaleV - offsetV],
    scale = [scaleU, scaleV],
  ): MapReference | undefined => {
    const index = textures.texture(name, textureCount);
    return index === undefined
      ? undefined
      : { field: textures.pathOf(name), index, texCoord: 0, offset, scale, rotation: 0 };
  };
  const base = map("_MainTex");

  // Some exporters write the keywords, and some only the mode.
  const isUnlit = UNLIT_SHADERS.includes(shader);
  const blendMode = isUnlit ? UNLIT_SHADERS.indexOf(shader) : floats.choice("_BlendMode", [0, 1, 2, 3]);
  const isBlended = keywords.flag("_ALPHABLEND_ON") || blendMode >= 2;
  const isCutOut = keywords.flag("_ALPHATEST_ON") || blendMode === 1;
  const writesDepth = isBlended && (blendMode === 3 || (blendMode !== 2 && floats.number("_ZWrite", 0) === 1));
  const queue = entry.number("renderQueue", -1);

  const shadeEnd = floats.number("_ShadeShift", 0, -1, 1);
  const litStart = 1 + floats.share("_ShadeToony", 0.9) * (shadeEnd - 1);
  const outlineMode = floats.choice("_OutlineWidthMode", [0, 1, 2]);
  const color = vectors.numbers("_Color", [1, 1, 1, 1]);

  return {
    isUnlit,
    alphaMode: isBlended ? "BLEND" : isCutOut ? "MASK" : "OPAQUE",
    alphaCutoff: floats.number("_Cutoff", 0.5, 0),
    transparentWithZWrite: writesDepth,
    renderQueueOffset: queue >= 0 ? queue : writesDepth ? 2501 : 3000,
    doubleSided: floats.choice("_CullMode", [2, 0, 1]) !== 2,
    baseColor: linear(color),
    alpha: color[3],
    normalScale: floats.number("_BumpScale", 1),
    // An HDR colour, which Unity keeps linear.
    emissive: colorOf(vectors.numbers("_EmissionColor", BLACK)),
    shadeColor: linear(vectors.numbers("_ShadeColor", [0.97, 0.81, 0.86])),
    shadingShift: -(litStart + shadeEnd) / 2,
    shadingShiftScale: 1,
    shadingToony: clamp(1 - (litStart - shadeEnd) / 2, 0, 1),
    giEqualization: 1 - floats.share("_IndirectLightIntensity", 0.1),
    matcapColor: Color3.White(),
    rimColor: linear(vectors.numbers("_RimColor", BLACK)),
    rimFresnelPower: floats.number("_RimFresnelPower", 1, 0),
    rimLift: floats.number("_RimLift", 0),
    rimLightingMix: 1,
    outlineWidthMode: OUTLINE_MODES[outlineMode],
    outlineWidth: floats.number("_OutlineWidth", 0, 0) * OUTLINE_UNITS[outlineMode],
    outlineColor: linear(vectors.numbers("_OutlineColor", BLACK)),
    outlineLightingMix: floats.choice("_OutlineColorMode", [0, 1]) * floats.share("_OutlineLightingMix", 1),
    scrollX: floats.number("_UvAnimScrollX", 0),
    scrollY: -floats.number("_UvAnimScrollY", 0),
    rotationSpeed: 2 * Math.PI * floats.number("_UvAnimRotation", 0),
    maps: isUnlit
      ? { base }
      : {
          base,
          shade: map("_ShadeTexture") ?? base,
          normal: map("_BumpMap"),
          emissive: map("_EmissionMap"),
          matcap: map("_SphereAdd", [0, 0], [1, 1]),
          rim: map("_RimTexture"),
          outlineWidth: map("_OutlineWidthTexture"),
          uvMask: map("_UvAnimMaskTexture"),
        },
    channels: { outlineWidth: "r", uvMask: "r" },
  };
}

/** Turns a file's queue numbers into offsets: up from 0 among blended materials that write depth, else up to 0. */
export function withRankedQueues<Key>(materials: ReadonlyMap<Key, MToon>): Map<Key, MToon> {
  const [without, withDepth] = [false, true].map((writesDepth) => {
    const peers = [...materials.values()].filter(
      (each) => each.alphaMode === "BLEND" && each.transparentWithZWrite === writesDepth,
    );
    const queues = [...new Set(peers.map((each) => each.renderQueueOffset))].sort((a, b) => a - b);
    return new Map(queues.map((queue, rank) => [queue, writesDepth ? rank : rank + 1 - queues.length]));
  });
  return new Map(
    [...materials].map(([key, mtoon]) => {
      const offsets = mtoon.transparentWithZWrite ? withDepth : without;
      return [key, { ...mtoon, renderQueueOffset: offsets.get(mtoon.renderQueueOffset) ?? 0 }];
    }),
  );
}

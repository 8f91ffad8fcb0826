import type { OutlineOptions } from "../outline/parameters.js";
import type { ShadingOptions } from "../shading/parameters.js";
import { clamp } from "./block.js";
import type { Maps } from "./maps.js";
import type { MToon } from "./mtoon.js";

/** Whether the material has an outline. */
export const hasLine = (mtoon: MToon): boolean =>
  !mtoon.isUnlit && mtoon.outlineWidthMode !== "none" && mtoon.outlineWidth > 0;

/** Whether its maps move. */
export const isAnimated = (mtoon: MToon): boolean => !!(mtoon.scrollX || mtoon.scrollY || mtoon.rotationSpeed);

const speed = (value: number): number => clamp(value, -1e4, 1e4);

/** MToon's surface as the plugin's options. MToon measures in N·L, and the plugin in h, which is half as long. */
export function shadingOf(mtoon: MToon, maps: Maps, isExactSrgb: boolean): ShadingOptions {
  // The shader decodes option colours by the engine's curve, so that curve encodes them.
  const rimTerms = { mask: maps.rim, lit: mtoon.rimLightingMix };
  return {
    lights: "summed",
    bandSpace: "linear",
    exactSrgb: true,
    bands: [{ upTo: clamp((1 - mtoon.shadingShift) / 2, -2, 3), level: 0 }, { level: 1 }],
    softness: 1 - mtoon.shadingToony,
    shade: { mode: "replace", color: mtoon.shadeColor.toGammaSpace(isExactSrgb), texture: maps.shade },
    thresholdMap: !!maps.shift && {
      texture: maps.shift,
      scale: clamp(mtoon.shadingShiftScale / 2, -10, 10),
      neutral: 0,
    },
    ambientSky: { evenness: mtoon.giEqualization },
    matcap: !!maps.matcap && { ...rimTerms, texture: maps.matcap, color: mtoon.matcapColor.toGammaSpace(isExactSrgb) },
    rim: !mtoon.rimColor.equalsFloats(0, 0, 0) && {
      ...rimTerms,
      color: mtoon.rimColor.toGammaSpace(isExactSrgb),
      threshold: clamp(mtoon.rimLift, -1, 1),
      softness: 1,
      signed: true,
      power: clamp(mtoon.rimFresnelPower, 0.00001, 1000),
    },
    uvAnimation: isAnimated(mtoon) && {
      scrollU: speed(mtoon.scrollX),
      scrollV: speed(mtoon.scrollY),
      rotation: speed(mtoon.rotationSpeed),
      mask: maps.uvMask,
      channel: mtoon.channels.uvMask,
    },
  };
}

/** MToon's outline as the renderer's options. */
export const outlineOf = (mtoon: MToon, maps: Maps): OutlineOptions | false =>
  hasLine(mtoon) && {
    mode: mtoon.outlineWidthMode === "worldCoordinates" ? "world" : "screen",
    width: Math.min(mtoon.outlineWidth, 1000),
    color: mtoon.outlineColor.toGammaSpace(true),
    // Black stays black in any light, and flat ink is the cheaper to draw.
    lit: mtoon.outlineColor.equalsFloats(0, 0, 0) ? 0 : mtoon.outlineLightingMix,
    widthMap: !!maps.outlineWidth && { texture: maps.outlineWidth, channel: mtoon.channels.outlineWidth },
    ownNormals: true,
    thinBelow: 0,
  };

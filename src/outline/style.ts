import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { OutlineValues } from "./parameters.js";
import { OBJECT, PIXELS, SCALE, STYLED, UNSHIFTED, WORLD } from "./shaders/layout.js";

/** A line's options in the form that drawing reads. Meshes with the same options share one. */
export interface Style {
  readonly values: OutlineValues;
  readonly color: number;
  readonly hiddenColor: number;
  readonly flags: number;
  readonly isOnScreen: boolean;
  /** Flat, opaque ink with no line art. */
  readonly isPlain: boolean;
  /** Whether the ink's colour depends on the surface's. */
  readonly readsSurface: boolean;
  /** Whether the line is exactly a set of back faces, which fins may not stand in for. */
  readonly needsFaces: boolean;
}

const UNITS = { pixels: PIXELS, screen: PIXELS, world: WORLD, object: OBJECT, scale: SCALE };

const packColor = (color: Color3): number =>
  color.asArray().reduce((bits, channel) => bits * 256 + Math.round(255 * Math.min(channel, 1)), 0);

const styles = new WeakMap<OutlineValues, Style>();

export function styleOf(values: OutlineValues): Style {
  let style = styles.get(values);
  if (!style) {
    const { mode, color, xray, lit, albedo, widthMap, fade, creases, wobble, depthOffset, ownNormals } = values;
    const readsSurface = lit > 0 || !!albedo;
    const isStyled = readsSurface || widthMap || fade || creases || wobble || depthOffset !== 0;
    const needsFaces = ownNormals || mode === "scale";
    style = {
      values,
      color: packColor(color),
      hiddenColor: xray ? packColor(xray.color) : 0,
      flags: UNITS[mode] | (isStyled ? STYLED : 0) | (ownNormals ? UNSHIFTED : 0),
      isOnScreen: UNITS[mode] === PIXELS,
      isPlain: !(isStyled || xray || values.silhouette || values.alpha < 1 || needsFaces),
      readsSurface,
      needsFaces,
    };
    styles.set(values, style);
  }
  return style;
}

import type { QuadList } from "../store/quadList.js";

// A variant is a set of these bits. They split batches, and all but the first choose the shader.
export const MIRRORED = 1;
export const LOG_DEPTH = 2;
export const WOBBLE = 4;
export const CUT_OR_FOGGED = 8;
export const THIN = 16;
export const SURFACE = 32;
export const SURFACE_ALPHA = 64;
export const WIDTH_MAP = 128;
export const WIDTH_TEXTURE = 256;
// These two split no batch: a draw has them if any of its lines needs them.
export const FINS = 512;
export const ROUND_CAPS = 1024;

/** The variant for a draw of one list. */
export const withFins = (variant: number, list: QuadList): number =>
  list.count > list.faceCount ? variant | FINS : variant & ~(ROUND_CAPS | WOBBLE);

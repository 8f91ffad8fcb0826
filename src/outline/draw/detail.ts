import type { StoredHull } from "../store/storedHull.js";

/** How far a coarser level may stray, in device pixels: this much of the line's width, between two bounds. */
const ERROR_SHARE = 0.25;
const LEAST_ERROR = 0.15;
const MOST_ERROR = 0.3;

/** The coarsest level that will do, for a hull's radius and its line's width in device pixels. */
export function levelFor(stored: StoredHull, radius: number, width: number): number {
  if (!stored.isDense) return 0;
  const { levels } = stored.hull;
  const error = Math.min(MOST_ERROR, Math.max(ERROR_SHARE * width, LEAST_ERROR)) / radius;
  let level = 0;
  while (level + 1 < levels.length && levels[level + 1].error <= error) level++;
  return level;
}

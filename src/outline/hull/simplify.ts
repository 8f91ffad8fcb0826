import type { MeshoptSimplifier } from "meshoptimizer/simplifier";
import { type Adjacency, DROPPED, TWO_SIDED } from "./adjacency.js";
import { scratch } from "./scratch.js";
import type { Triangles } from "./soup.js";

export type Simplifier = typeof MeshoptSimplifier;

let loading: Promise<Simplifier | null> | undefined;

/** Null on a page that forbids WebAssembly, where hulls keep their full detail. */
export function loadSimplifier(): Promise<Simplifier | null> {
  return (loading ??= import("meshoptimizer/simplifier")
    .then(({ MeshoptSimplifier: simplifier }) => simplifier.ready.then(() => simplifier))
    .catch(() => null));
}

/** The share of its triangles that each level aims to keep of the last. */
const KEPT_SHARE = 0.4;

/** Faces that are simplified together. They count points from `first`, so that only their own span need be copied. */
interface Run {
  corners: Uint32Array;
  readonly first: number;
  readonly end: number;
  readonly sides: number;
}

/** For each patch, its one-sided and its two-sided faces at the coarsest level so far. */
export type Runs = readonly (readonly Run[])[];

function runOf({ corners, patchStarts, faceFlags }: Adjacency, patch: number, sides: number): Run {
  const kept = new Uint32Array(3 * (patchStarts[patch + 1] - patchStarts[patch]));
  let [length, first, end] = [0, corners.length, 0];
  for (let face = patchStarts[patch]; face < patchStarts[patch + 1]; face++) {
    if ((faceFlags[face] & (DROPPED | TWO_SIDED)) !== sides) continue;
    for (let i = 3 * face; i < 3 * face + 3; i++) {
      const point = (kept[length++] = corners[i]);
      if (point < first) first = point;
      if (point >= end) end = point + 1;
    }
  }
  for (let i = 0; first > 0 && i < length; i++) kept[i] -= first;
  return { corners: kept.subarray(0, length), first, end, sides };
}

export const runsOf = (full: Adjacency): Runs =>
  full.patchStarts
    .slice(1)
    .map((_, patch) => [0, TWO_SIDED].map((sides) => runOf(full, patch, sides)).filter(({ end }) => end > 0));

/** Thins the runs out. Returns what is left, and how far that strays, in the rest pose or along `drift`. */
export function simplify(
  simplifier: Simplifier,
  runs: Runs,
  positions: Float32Array,
  drift: Float32Array | null,
  mostError: number,
): Triangles & { error: number } {
  const [result] = scratch(runs.flat().reduce((sum, { corners }) => sum + 2 * corners.length, 0));
  const patchStarts = [0];
  let length = 0;
  let error = 0;
  for (const patch of runs) {
    for (const run of patch) {
      const { corners, first, end } = run;
      const span = positions.subarray(3 * first, 3 * end);
      // The simplifier weighs attributes against positions scaled to a unit box.
      const weights = drift ? Array<number>(3).fill(1 / simplifier.getScale(span, 3)) : [];
      const [kept, strayed] = simplifier.simplifyWithAttributes(
        corners,
        span,
        3,
        drift?.subarray(3 * first, 3 * end) ?? new Float32Array(),
        weights.length,
        weights,
        null,
        3 * Math.ceil((KEPT_SHARE * corners.length) / 3),
        mostError,
        // Locked borders keep neighbouring patches joined, and a border's fin tight against the body.
        ["LockBorder", "ErrorAbsolute", "Sparse"],
      );
      run.corners = kept;
      error = Math.max(error, strayed);
      for (let i = 0; i < kept.length; i++) result[length++] = kept[i] + first;
      // Two-sided faces get their twins back, which is how the level's adjacency knows them.
      for (let i = kept.length; run.sides && i > 0; i--) result[length++] = kept[i - 1] + first;
    }
    patchStarts.push(length / 3);
  }
  return { corners: new Uint32Array(result.subarray(0, length)), patchStarts, error };
}

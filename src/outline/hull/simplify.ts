import type { MeshoptSimplifier } from "meshoptimizer/simplifier";
import { type Adjacency, DROPPED, TWO_SIDED } from "./adjacency.js";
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

function facesFlagged({ corners, patchStarts, faceFlags }: Adjacency, patch: number, flags: number): Uint32Array {
  const faces = new Uint32Array(3 * (patchStarts[patch + 1] - patchStarts[patch]));
  let length = 0;
  for (let face = patchStarts[patch]; face < patchStarts[patch + 1]; face++) {
    if ((faceFlags[face] & (DROPPED | TWO_SIDED)) !== flags) continue;
    for (let i = 0; i < 3; i++) faces[length++] = corners[3 * face + i];
  }
  return faces.subarray(0, length);
}

/** Fewer triangles over the same points, and how far they stray, in the rest pose or along `drift`. */
export function simplify(
  simplifier: Simplifier,
  adjacency: Adjacency,
  positions: Float32Array,
  drift: Float32Array | null,
  mostError: number,
): Triangles & { error: number } {
  const { corners, patchStarts } = adjacency;
  const patchCount = patchStarts.length - 1;
  // Locked borders keep neighbouring patches joined, and a border's fin tight against the body.
  const flags: Parameters<Simplifier["simplify"]>[5] = ["ErrorAbsolute", "LockBorder"];
  if (patchCount > 1) flags.push("Sparse");
  // The simplifier weighs attributes against positions scaled to a unit box.
  const weights = drift ? Array<number>(3).fill(1 / simplifier.getScale(positions, 3)) : [];
  const result = new Uint32Array(2 * corners.length);
  const starts = [0];
  let length = 0;
  let error = 0;
  for (let patch = 0; patch < patchCount; patch++) {
    for (const sides of [0, TWO_SIDED]) {
      const faces = facesFlagged(adjacency, patch, sides);
      if (faces.length === 0) continue;
      const target = 3 * Math.ceil((KEPT_SHARE * faces.length) / 3);
      const [kept, strayed] = drift
        ? simplifier.simplifyWithAttributes(faces, positions, 3, drift, 3, weights, null, target, mostError, flags)
        : simplifier.simplify(faces, positions, 3, target, mostError, flags);
      error = Math.max(error, strayed);
      // Two-sided faces get their twins back, which is how the next level knows them.
      for (const run of sides ? [kept, kept.slice().reverse()] : [kept]) {
        result.set(run, length);
        length += run.length;
      }
    }
    starts.push(length / 3);
  }
  return { corners: result.slice(0, length), patchStarts: starts, error };
}

import { scratch } from "./scratch.js";
import type { Triangles } from "./soup.js";

/** A face that has no area, or that repeats another. */
export const DROPPED = 1;
/** A face whose reversed twin was dropped, so that it shows from both sides. */
export const TWO_SIDED = 2;

/** How triangles meet. Half-edge h runs from corner h to the next corner of the same face. */
export interface Adjacency extends Triangles {
  /** For each half-edge, the one that runs the other way in the next face, or -1 on a boundary. */
  readonly opposite: Int32Array;
  readonly faceFlags: Uint8Array;
}

export const nextEdge = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);
export const previousEdge = (edge: number): number => (edge % 3 === 0 ? edge + 2 : edge - 1);
export const faceOf = (edge: number): number => (edge / 3) | 0;

/** The first half-edge after `edge` that lies on a boundary, or -1. */
export function nextBorder({ opposite, faceFlags }: Adjacency, edge = -1): number {
  do edge = opposite.indexOf(-1, edge + 1);
  while (edge >= 0 && faceFlags[faceOf(edge)] & DROPPED);
  return edge;
}

// Faces and edges are looked up by a weighted sum of their points. Unlike a scrambled hash, that keeps what is near in
// the mesh near in memory, and it still spreads out all that meet at one point.

function flagFaces({ corners, patchStarts }: Triangles, pointCount: number): Uint8Array {
  const flags = new Uint8Array(corners.length / 3);
  // These name a face by the half-edge that leaves its lowest point.
  const [latestWithSum, earlier] = scratch(5 * pointCount, flags.length);
  for (let face = 0, patch = 0; face < flags.length; face++) {
    while (face >= patchStarts[patch + 1]) patch++;
    let first = 3 * face;
    if (corners[3 * face + 1] < corners[first]) first = 3 * face + 1;
    if (corners[3 * face + 2] < corners[first]) first = 3 * face + 2;
    const a = corners[first];
    const b = corners[nextEdge(first)];
    const c = corners[previousEdge(first)];
    const sum = 3 * a + b + c;
    if (a === b || b === c || c === a) flags[face] = DROPPED;
    for (let other = latestWithSum[sum]; other >= 3 * patchStarts[patch]; other = earlier[faceOf(other)]) {
      const second = corners[nextEdge(other)];
      if (corners[other] !== a || (second !== b && second !== c)) continue;
      if (second === c) flags[faceOf(other)] = TWO_SIDED;
      flags[face] = DROPPED;
    }
    if (flags[face]) continue;
    earlier[face] = latestWithSum[sum];
    latestWithSum[sum] = first;
  }
  return flags;
}

function pairEdges(corners: Uint32Array, faceFlags: Uint8Array, pointCount: number): Int32Array {
  // Lists of the half-edges that still wait for a partner: a link for each half-edge, then a head for each sum.
  const [links] = scratch(corners.length + 4 * pointCount);
  const opposite = links.slice(0, corners.length);
  for (let face = 0; face < faceFlags.length; face++) {
    if (faceFlags[face] & DROPPED) continue;
    for (let edge = 3 * face + 2, to = corners[3 * face]; edge >= 3 * face; to = corners[edge--]) {
      const from = corners[edge];
      let at = corners.length + from + to + 2 * (from < to ? from : to);
      let other = links[at];
      while (other >= 0 && corners[other] + corners[nextEdge(other)] !== from + to) other = links[(at = other)];
      if (other >= 0 && corners[other] === to) {
        opposite[edge] = other;
        opposite[other] = edge;
        links[at] = links[other];
      } else {
        links[edge] = other;
        links[at] = edge;
      }
    }
  }
  return opposite;
}

export function connect(triangles: Triangles, pointCount: number): Adjacency {
  const { corners, patchStarts } = triangles;
  const faceFlags = flagFaces(triangles, pointCount);
  return { corners, patchStarts, faceFlags, opposite: pairEdges(corners, faceFlags, pointCount) };
}

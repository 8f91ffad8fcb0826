import type { Triangles } from "./soup.js";
import { hashOfThree, tableFor } from "./weld.js";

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

export const isBorder = ({ opposite, faceFlags }: Adjacency, edge: number): boolean =>
  opposite[edge] < 0 && !(faceFlags[faceOf(edge)] & DROPPED);

function flagFaces({ corners, patchStarts }: Triangles): Uint8Array {
  const flags = new Uint8Array(corners.length / 3);
  for (let patch = 0; patch + 1 < patchStarts.length; patch++) {
    // Holds, for each face seen, the half-edge that leaves its lowest point.
    const seen = tableFor(patchStarts[patch + 1] - patchStarts[patch]);
    const mask = seen.length - 1;
    for (let face = patchStarts[patch]; face < patchStarts[patch + 1]; face++) {
      let first = 3 * face;
      if (corners[3 * face + 1] < corners[first]) first = 3 * face + 1;
      if (corners[3 * face + 2] < corners[first]) first = 3 * face + 2;
      const a = corners[first];
      const b = corners[nextEdge(first)];
      const c = corners[previousEdge(first)];
      if (a === b || b === c || c === a) flags[face] = DROPPED;
      for (let slot = hashOfThree(a, b + c, b ^ c) & mask; !flags[face]; slot = (slot + 1) & mask) {
        const other = seen[slot];
        if (other < 0) {
          seen[slot] = first;
          break;
        }
        if (corners[other] !== a) continue;
        const isTwin = corners[nextEdge(other)] === c && corners[previousEdge(other)] === b;
        if (isTwin) flags[faceOf(other)] = TWO_SIDED;
        if (isTwin || (corners[nextEdge(other)] === b && corners[previousEdge(other)] === c)) flags[face] = DROPPED;
      }
    }
  }
  return flags;
}

/** Pairs half-edges in linear time, however many meet at one point. */
function pairEdges(corners: Uint32Array, faceFlags: Uint8Array, pointCount: number): Int32Array {
  const opposite = new Int32Array(corners.length).fill(-1);
  const firstAtPoint = new Int32Array(pointCount).fill(-1);
  const link = new Int32Array(corners.length);
  for (let edge = corners.length - 1; edge >= 0; edge--) {
    if (faceFlags[faceOf(edge)] & DROPPED) continue;
    const low = Math.min(corners[edge], corners[nextEdge(edge)]);
    link[edge] = firstAtPoint[low];
    firstAtPoint[low] = edge;
  }

  // The unpaired edges between the current point and each higher one. They all run the same way.
  const waiting = new Int32Array(pointCount);
  const waitingFor = new Int32Array(pointCount).fill(-1);
  for (let low = 0; low < pointCount; low++) {
    for (let edge = firstAtPoint[low], following; edge >= 0; edge = following) {
      following = link[edge];
      const high = corners[edge] + corners[nextEdge(edge)] - low;
      const other = waitingFor[high] === low ? waiting[high] : -1;
      waitingFor[high] = low;
      if (other >= 0 && corners[other] !== corners[edge]) {
        opposite[edge] = other;
        opposite[other] = edge;
        waiting[high] = link[other];
      } else {
        link[edge] = other;
        waiting[high] = edge;
      }
    }
  }
  return opposite;
}

export function connect(triangles: Triangles, pointCount: number): Adjacency {
  const { corners, patchStarts } = triangles;
  const faceFlags = flagFaces(triangles);
  return { corners, patchStarts, faceFlags, opposite: pairEdges(corners, faceFlags, pointCount) };
}

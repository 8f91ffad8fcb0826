import { type Adjacency, DROPPED, faceOf, nextEdge } from "./adjacency.js";
import { crossAt } from "./normals.js";
import { scratch } from "./scratch.js";

/** The face belongs to a piece whose back faces cannot be seen, so they can be drawn as a hull. */
export const SOLID = 4;
/** The same, provided that the material draws the inside too, and so covers the hull. */
export const SOLID_IF_TWO_SIDED = 8;
/** The face belongs to a piece that curves round its front, such as a room or a ball turned inside out. */
export const INSIDE_OUT = 16;

// A piece with holes still counts as solid when each hole is narrow against the piece's thickness, 3 × volume / area,
// and together they are a small share of its surface. A head with a neck hole passes. The mouth of a tube is 0.67
// of its thickness at any length, and that of a dome is 1.
const WIDEST_HOLE = 0.6;
const MOST_HOLE_AREA = 0.12;

// Up to about a bowl, the folds that only the inside shows stay within the rim, and need no fins.
const MOST_TWO_SIDED_HOLE_AREA = 0.45;

/**
 * Flags the faces of each connected piece.
 * @param isRigged The pieces of a character plug one another's holes, so those may be as wide as a tube's.
 */
export function classifyPieces(adjacency: Adjacency, positions: Float32Array, isRigged: boolean): Adjacency {
  const { corners, opposite, faceFlags } = adjacency;
  // The faces as they are reached, each face's place in that order, and for each border edge the first of its loop.
  const [order, reached, walked] = scratch(faceFlags.length, faceFlags.length, corners.length);
  const cross = new Float64Array(3);
  const hole = new Float64Array(3);
  let [apex, faceCount] = [0, 0];
  for (let face = 0; face < faceFlags.length; face++) if (!(faceFlags[face] & DROPPED)) faceCount++;

  /** Six times the volume of the cone from the piece's apex over the triangle whose cross was last taken. */
  const coneVolume = (point: number): number =>
    cross[0] * (positions[3 * point] - positions[3 * apex]) +
    cross[1] * (positions[3 * point + 1] - positions[3 * apex + 1]) +
    cross[2] * (positions[3 * point + 2] - positions[3 * apex + 2]);

  /** Covers a boundary loop with a fan. Leaves twice its vector area in `hole`, and returns its cones' volume. */
  function capHole(first: number): number {
    let volume = 0;
    hole.fill(0);
    for (let edge = first; walked[edge] < 0;) {
      walked[edge] = first;
      crossAt(positions, corners[first], corners[nextEdge(edge)], corners[edge], cross);
      volume += coneVolume(corners[first]);
      for (let axis = 0; axis < 3; axis++) hole[axis] += cross[axis];
      edge = nextEdge(edge);
      while (opposite[edge] >= 0) edge = nextEdge(opposite[edge]);
    }
    return volume;
  }

  for (let seed = 0, end = 0; seed < faceFlags.length; seed++) {
    if (reached[seed] >= 0 || faceFlags[seed] & DROPPED) continue;
    const start = end;
    let [area, volume, holeArea, largestHole] = [0, 0, 0, 0];
    apex = corners[3 * seed];
    order[(reached[seed] = end++)] = seed;
    for (let i = start; i < end; i++) {
      const at = 3 * order[i];
      area += crossAt(positions, corners[at], corners[at + 1], corners[at + 2], cross) / 2;
      volume += coneVolume(corners[at]) / 6;
      for (let edge = at; edge < at + 3; edge++) {
        if (opposite[edge] >= 0) {
          const neighbour = faceOf(opposite[edge]);
          if (reached[neighbour] < 0) order[(reached[neighbour] = end++)] = neighbour;
        } else if (walked[edge] < 0) {
          volume += capHole(edge) / 6;
          const size = Math.hypot(hole[0], hole[1], hole[2]) / 2;
          holeArea += size;
          largestHole = Math.max(largestHole, size);
        }
      }
    }
    const isPlugged = isRigged && end - start < faceCount;
    const hasNarrowHoles = isPlugged || Math.sqrt(largestHole / Math.PI) < (WIDEST_HOLE * 3 * volume) / area;
    let flag = volume < 0 ? INSIDE_OUT : 0;
    if (volume > 0 && holeArea < MOST_TWO_SIDED_HOLE_AREA * area) flag |= SOLID_IF_TWO_SIDED;
    if (volume > 0 && holeArea < MOST_HOLE_AREA * area && hasNarrowHoles) flag |= SOLID;
    for (let i = start; i < end; i++) faceFlags[order[i]] |= flag;
  }
  return adjacency;
}

import { type Adjacency, DROPPED, faceOf, nextEdge, previousEdge, TWO_SIDED } from "./adjacency.js";
import { dotAt } from "./normals.js";
import { INSIDE_OUT, SOLID, SOLID_IF_TWO_SIDED } from "./pieces.js";
import { scratch } from "./scratch.js";

/**
 * All ink is made of quads, each four vertex numbers counted from 1: an edge A B, and the far corners C and D of the
 * faces on either side. The signs say how to draw it:
 * - all positive: the two hull faces A B C and B A D;
 * - A negative: a fin, opened on screen when the edge is on the silhouette;
 * - B negative too: it opens only while A B C faces the eye;
 * - C negative too: a crease, which opens to both sides while the edge is inside the silhouette.
 */
export interface Quads {
  /** Faces first, then the fins that the line cannot do without, then those that only round its corners. */
  readonly numbers: Float32Array;
  readonly faceCount: number;
  readonly essentialCount: number;
}

/** One level of detail of a hull, in its rest pose. */
export interface Surface extends Adjacency {
  readonly positions: Float32Array;
  readonly directions: Float32Array;
  readonly faceNormals: Float32Array;
  /** The vertex that a quad names for each corner: its point, or on the material path the mesh's own vertex. */
  readonly names: Uint32Array;
  /** Whether flat and concave edges may become convex. */
  readonly bends: boolean;
}

/**
 * - `hull`: back faces where they are safe, and fins where those fall short.
 * - `fins`: no faces, for when the eye may be inside.
 * - `body`: every face, and no fins.
 */
export type Cover = "hull" | "fins" | "body";

// Pushed in a direction this far from a face, the hull still gives 0.72 of the width. A right angle's 45° is too far.
const ROUND_ENOUGH = Math.cos((44 * Math.PI) / 180);
const FLAT = 1 - 1e-6;

function pairFaces({ names, opposite, faceFlags }: Surface, start: number, end: number, needs: number): Int32Array {
  const [numbers, quadOfFace] = scratch(4 * (end - start), end - start);
  const isFree = (face: number): boolean =>
    face >= start && face < end && quadOfFace[face - start] < 0 && (faceFlags[face] & (DROPPED | needs)) === needs;
  let at = 0;
  for (let face = start; face < end; face++) {
    if (!isFree(face)) continue;
    quadOfFace[face - start] = at;
    let shared = 3 * face;
    let partner = -1;
    for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
      const other = opposite[edge];
      // The nearest partner in the mesh's own order leaves the fewest faces single, and suits the vertex cache.
      if (other < 0 || !isFree(faceOf(other)) || isSeam(names, edge, other) || (partner >= 0 && other > partner))
        continue;
      shared = edge;
      partner = other;
    }
    if (partner >= 0) quadOfFace[faceOf(partner) - start] = at;
    numbers[at++] = names[shared] + 1;
    numbers[at++] = names[nextEdge(shared)] + 1;
    numbers[at++] = names[previousEdge(shared)] + 1;
    numbers[at++] = names[partner >= 0 ? previousEdge(partner) : shared] + 1;
  }
  return numbers.subarray(0, at);
}

const isSeam = (names: Uint32Array, edge: number, other: number): boolean =>
  names[edge] !== names[nextEdge(other)] || names[other] !== names[nextEdge(edge)];

/** @param fins Half-edges. One that is given as `~edge` opens only while its own face is seen. */
function withFins(
  { names, opposite }: Surface,
  faces: ArrayLike<number>,
  fins: number[],
  isCrease = false,
): Float32Array {
  const numbers = new Float32Array(faces.length + 4 * fins.length);
  numbers.set(faces);
  let at = faces.length;
  for (const fin of fins) {
    const edge = fin < 0 ? ~fin : fin;
    numbers[at++] = -names[edge] - 1;
    numbers[at++] = (names[nextEdge(edge)] + 1) * (fin < 0 ? -1 : 1);
    numbers[at++] = (names[previousEdge(edge)] + 1) * (isCrease ? -1 : 1);
    numbers[at++] = names[previousEdge(opposite[edge] < 0 ? edge : opposite[edge])] + 1;
  }
  return numbers;
}

function isConvex({ corners, opposite, positions, faceNormals }: Surface, edge: number): boolean {
  const face = faceOf(edge);
  const wing = corners[previousEdge(opposite[edge])];
  return dotAt(faceNormals, face, positions, wing) <= dotAt(faceNormals, face, positions, corners[edge]);
}

const bendOf = ({ opposite, faceNormals }: Surface, edge: number): number =>
  dotAt(faceNormals, faceOf(edge), faceNormals, faceOf(opposite[edge]));

function isSharpCorner({ corners, opposite, directions, faceNormals }: Surface, edge: number): boolean {
  const strays = (end: number, side: number): boolean =>
    dotAt(directions, corners[end], faceNormals, faceOf(side)) < ROUND_ENOUGH;
  const other = opposite[edge];
  return strays(edge, edge) || strays(edge, other) || strays(other, edge) || strays(other, other);
}

/** The quads of one patch's line. `twoSided` says that its material shows back faces. */
export function lineQuads(surface: Surface, patch: number, cover: Cover, twoSided: boolean): Quads {
  const { names, opposite, faceFlags, patchStarts, bends } = surface;
  const [start, end] = [patchStarts[patch], patchStarts[patch + 1]];
  const solid = twoSided ? SOLID_IF_TWO_SIDED : SOLID;
  const faces = pairFaces(surface, start, cover === "fins" ? start : end, cover === "hull" ? solid : 0);
  const essential: number[] = [];
  const rounding: number[] = [];

  for (let edge = 3 * start; cover !== "body" && edge < 3 * end; edge++) {
    const flags = faceFlags[faceOf(edge)];
    const other = opposite[edge];
    if (flags & DROPPED) continue;
    // Where the two faces may be inked differently or move apart, each has a fin of its own.
    const isSplit = other < 3 * start || other >= 3 * end || isSeam(names, edge, other);
    if (other < edge && !isSplit) continue;
    const fin = isSplit && !(flags & TWO_SIDED) ? ~edge : edge;
    if (other < 0) {
      essential.push(fin);
    } else if (cover === "hull" && flags & solid) {
      if (isSharpCorner(surface, edge) && bendOf(surface, edge) < FLAT && isConvex(surface, edge)) rounding.push(fin);
    } else {
      const bend = bendOf(surface, edge);
      // From its open side, a shell's culled faces let the eye see the hard valleys behind them.
      const showsConcave = twoSided || flags & (TWO_SIDED | INSIDE_OUT) || (!(flags & solid) && bend < ROUND_ENOUGH);
      if (bends || (bend < FLAT && (showsConcave || isConvex(surface, edge)))) essential.push(fin);
    }
  }

  const faceCount = faces.length / 4;
  return {
    numbers: withFins(surface, faces, essential.concat(rounding)),
    faceCount,
    essentialCount: faceCount + essential.length,
  };
}

/** The edges of one patch that bend by more than `degrees` in the rest pose. */
export function creaseQuads(surface: Surface, patch: number, degrees: number): Quads {
  const { opposite, faceNormals, patchStarts } = surface;
  // The margin keeps a box's edges out at exactly 90 degrees, whatever the rounding.
  const limit = Math.cos((degrees * Math.PI) / 180) - 1e-5;
  const hasArea = (edge: number): boolean => dotAt(faceNormals, faceOf(edge), faceNormals, faceOf(edge)) > 0;
  const creases: number[] = [];
  for (let edge = 3 * patchStarts[patch]; edge < 3 * patchStarts[patch + 1]; edge++) {
    const other = opposite[edge];
    const isOurs = other > edge || (other >= 0 && other < 3 * patchStarts[patch]);
    if (isOurs && bendOf(surface, edge) < limit && hasArea(edge) && hasArea(other)) creases.push(edge);
  }
  return { numbers: withFins(surface, [], creases, true), faceCount: 0, essentialCount: creases.length };
}

import { hashOfThree } from "./weld.js";

/** What moves a mesh's vertices on the GPU. */
export interface Rig {
  /** Bone indices and weights, four of each a vertex; a second set for influences five to eight. */
  readonly skins: readonly { readonly bones: Float32Array; readonly weights: Float32Array }[];
  readonly morphCount: number;
  /** The positions at one morph target's full influence. */
  morphed(target: number): Float32Array;
}

/** A fixed number from -1 to 1 for each pair. */
const scatter = (item: number, axis: number): number => hashOfThree(item + 1, axis + 1, 7) / 2 ** 31;

/** A bone turns about the middle of the vertices that it holds, which stands in for its joint. */
interface Pivot {
  readonly middle: number[];
  readonly turn: number[];
  weight: number;
}

const pivotOf = (bone: number): Pivot => ({
  middle: [0, 0, 0],
  turn: [0, 1, 2].map((axis) => scatter(bone, axis) / 2),
  weight: 0,
});

function addBoneDrift(drift: Float32Array, positions: Float32Array, { skins }: Rig): void {
  const pivots: Pivot[] = [];
  for (const { bones, weights } of skins) {
    for (let i = 0; i < weights.length; i++) {
      if (!(weights[i] > 0)) continue;
      const at = 3 * (i >> 2);
      const pivot = (pivots[bones[i]] ??= pivotOf(bones[i]));
      const share = weights[i] / (pivot.weight += weights[i]);
      for (let axis = 0; axis < 3; axis++) pivot.middle[axis] += share * (positions[at + axis] - pivot.middle[axis]);
    }
  }
  for (const { bones, weights } of skins) {
    for (let i = 0; i < weights.length; i++) {
      if (!(weights[i] > 0)) continue;
      const at = 3 * (i >> 2);
      const { middle, turn } = pivots[bones[i]];
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        drift[at + axis] +=
          weights[i] * (turn[u] * (positions[at + v] - middle[v]) - turn[v] * (positions[at + u] - middle[u]));
      }
    }
  }
}

/** The bone with the most weight on the vertex that is nearest to the middle of a box. */
export function middleBoneOf(positions: Float32Array, box: Float64Array, { skins }: Rig): number {
  let [middleBone, best] = [0, 0];
  for (const { bones, weights } of skins) {
    for (let i = 0; i < weights.length; i++) {
      const at = 3 * (i >> 2);
      const squared =
        (positions[at] - box[0]) ** 2 + (positions[at + 1] - box[1]) ** 2 + (positions[at + 2] - box[2]) ** 2;
      if (weights[i] / squared > best) [middleBone, best] = [bones[i], weights[i] / squared];
    }
  }
  return middleBone;
}

/**
 * How far each vertex moves in one made-up pose that works every bone and morph target. Vertices that drift alike
 * move alike in real poses, so they can be welded, or simplified into one. Null for a rigid mesh.
 */
export function driftOf(positions: Float32Array, rig: Rig): Float32Array | null {
  if (rig.skins.length === 0 && rig.morphCount === 0) return null;
  const drift = new Float32Array(positions.length);
  addBoneDrift(drift, positions, rig);
  for (let target = 0; target < rig.morphCount; target++) {
    const morphed = rig.morphed(target);
    const chance = scatter(target, 3);
    const influence = 0.5 * (chance + Math.sign(chance));
    for (let i = 0; i < drift.length; i++) drift[i] += influence * (morphed[i] - positions[i]);
  }
  return drift;
}

import { type Adjacency, DROPPED } from "./adjacency.js";

/** Writes (b − a) × (c − a) for three points into `result`, and returns its length. */
export function crossAt(positions: Float32Array, a: number, b: number, c: number, result: Float64Array): number {
  const ux = positions[3 * b] - positions[3 * a];
  const uy = positions[3 * b + 1] - positions[3 * a + 1];
  const uz = positions[3 * b + 2] - positions[3 * a + 2];
  const vx = positions[3 * c] - positions[3 * a];
  const vy = positions[3 * c + 1] - positions[3 * a + 1];
  const vz = positions[3 * c + 2] - positions[3 * a + 2];
  const x = (result[0] = uy * vz - uz * vy);
  const y = (result[1] = uz * vx - ux * vz);
  const z = (result[2] = ux * vy - uy * vx);
  return Math.sqrt(x * x + y * y + z * z);
}

export const dotAt = (first: ArrayLike<number>, a: number, second: ArrayLike<number>, b: number): number =>
  first[3 * a] * second[3 * b] + first[3 * a + 1] * second[3 * b + 1] + first[3 * a + 2] * second[3 * b + 2];

/** (b − a) · (c − a) for three points. */
export const cornerDot = (p: Float32Array, a: number, b: number, c: number): number =>
  (p[3 * b] - p[3 * a]) * (p[3 * c] - p[3 * a]) +
  (p[3 * b + 1] - p[3 * a + 1]) * (p[3 * c + 1] - p[3 * a + 1]) +
  (p[3 * b + 2] - p[3 * a + 2]) * (p[3 * c + 2] - p[3 * a + 2]);

/** Unit normals; zero for a face with no area. */
export function faceNormalsOf(corners: Uint32Array, positions: Float32Array): Float32Array {
  const normals = new Float32Array(corners.length);
  const cross = new Float64Array(3);
  for (let at = 0; at < corners.length; at += 3) {
    const length = crossAt(positions, corners[at], corners[at + 1], corners[at + 2], cross) || 1;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = cross[axis] / length;
  }
  return normals;
}

/** The angle whose sine and cosine are in this ratio, to a third of a degree. `Math.atan2` takes several times as long. */
function angleOf(sine: number, cosine: number): number {
  const t = cosine / (sine + Math.abs(cosine));
  return (Math.PI / 2) * (1 - t) + 0.72 * t * (1 - Math.abs(t)) * (1 - 2 * Math.abs(t));
}

function addScaled(sums: Float32Array, at: number, vector: Float64Array, scale: number): void {
  sums[3 * at] += vector[0] * scale;
  sums[3 * at + 1] += vector[1] * scale;
  sums[3 * at + 2] += vector[2] * scale;
}

/** The unit direction in which each point is pushed: its faces' normals, weighted by their angles there. */
export function directionsOf({ corners, faceFlags }: Adjacency, positions: Float32Array): Float32Array {
  const directions = new Float32Array(positions.length);
  const cross = new Float64Array(3);
  for (let face = 0; face < faceFlags.length; face++) {
    const a = corners[3 * face];
    const b = corners[3 * face + 1];
    const c = corners[3 * face + 2];
    const length = crossAt(positions, a, b, c, cross);
    if (faceFlags[face] & DROPPED || !(length > 0)) continue;
    const atA = angleOf(length, cornerDot(positions, a, b, c));
    const atB = angleOf(length, cornerDot(positions, b, c, a));
    addScaled(directions, a, cross, atA / length);
    addScaled(directions, b, cross, atB / length);
    addScaled(directions, c, cross, (Math.PI - atA - atB) / length);
  }
  for (let point = 0; 3 * point < directions.length; point++) {
    const length = Math.sqrt(dotAt(directions, point, directions, point)) || 1;
    for (let axis = 0; axis < 3; axis++) directions[3 * point + axis] /= length;
  }
  return directions;
}

/** Folds a direction onto an octahedron and into 24 bits, which a float holds exactly. */
export function packDirection(x: number, y: number, z: number): number {
  const sum = Math.abs(x) + Math.abs(y) + Math.abs(z) || 1;
  const u = z >= 0 ? x / sum : (1 - Math.abs(y / sum)) * (x >= 0 ? 1 : -1);
  const v = z >= 0 ? y / sum : (1 - Math.abs(x / sum)) * (y >= 0 ? 1 : -1);
  return Math.round((u + 1) * 2047) * 4096 + Math.round((v + 1) * 2047);
}

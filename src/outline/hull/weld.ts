import { scratch } from "./scratch.js";

/** Vertices that stay in one place however the mesh moves become one point. */
export interface Weld {
  readonly pointOfVertex: Uint32Array;
  /** The first vertex of each point. */
  readonly vertexOfPoint: Uint32Array;
  readonly tolerance: number;
}

/** The centre and the half-sizes of the box round some positions. */
export function boxOf(positions: Float32Array): Float64Array {
  const box = new Float64Array(6);
  for (let axis = 0; axis < 3 && positions.length > 0; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i] < low) low = positions[i];
      if (positions[i] > high) high = positions[i];
    }
    box[axis] = (low + high) / 2;
    box[axis + 3] = (high - low) / 2;
  }
  return box;
}

export const radiusOf = (box: Float64Array): number => Math.max(box[3], box[4], box[5]);

/** About the furthest that a coordinate is from zero, which sets how finely floats can tell places apart. */
const reachOf = (box: Float64Array): number => Math.hypot(box[0], box[1], box[2]) + radiusOf(box);

export function hashOfThree(a: number, b: number, c: number): number {
  const mixed = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca77) + Math.imul(c, 0xc2b2ae3d);
  const spread = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return spread ^ (spread >>> 13);
}

const areNear = (data: Float32Array, a: number, b: number, tolerance: number): boolean =>
  !(
    Math.abs(data[3 * a] - data[3 * b]) > tolerance ||
    Math.abs(data[3 * a + 1] - data[3 * b + 1]) > tolerance ||
    Math.abs(data[3 * a + 2] - data[3 * b + 2]) > tolerance
  );

/**
 * @param drift How each vertex moves in a test pose. Closed lips share a place but drift apart.
 * @param earlier A weld of the same vertices in another pose. What was apart then stays apart.
 */
export function weld(positions: Float32Array, drift: Float32Array | null = null, earlier: Weld | null = null): Weld {
  const count = positions.length / 3;
  const box = boxOf(positions);
  const radius = radiusOf(box);
  // Seams made by sin() and cos(), or written as text, differ in their last bits.
  const tolerance = radius * 2 ** -16 + reachOf(box) * 2 ** -22 || 1;
  const driftTolerance = radius * 5e-4;
  const cellsPerUnit = 1 / (32 * tolerance);
  const cellOf = (coordinate: number): number => Math.floor(coordinate * cellsPerUnit + 0.5) | 0;
  const [firstInBucket, nextInBucket, firstVertices] = scratch(2 << (32 - Math.clz32(count)), count, count);
  const bucketOf = (x: number, y: number, z: number, kind: number): number =>
    (hashOfThree(x, y, z) + kind) & (firstInBucket.length - 1);

  function findMatch(vertex: number, px: number, py: number, pz: number, kind: number): number {
    for (let x = cellOf(px - tolerance), lastX = cellOf(px + tolerance); x <= lastX; x++) {
      for (let y = cellOf(py - tolerance), lastY = cellOf(py + tolerance); y <= lastY; y++) {
        for (let z = cellOf(pz - tolerance), lastZ = cellOf(pz + tolerance); z <= lastZ; z++) {
          for (let other = firstInBucket[bucketOf(x, y, z, kind)]; other >= 0; other = nextInBucket[other]) {
            const matches =
              areNear(positions, vertex, other, tolerance) &&
              (!drift || areNear(drift, vertex, other, driftTolerance)) &&
              (!earlier || earlier.pointOfVertex[other] === kind);
            if (matches) return other;
          }
        }
      }
    }
    return -1;
  }

  const pointOfVertex = new Uint32Array(count);
  let points = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    const kind = earlier ? earlier.pointOfVertex[vertex] : 0;
    const match = findMatch(vertex, x, y, z, kind);
    if (match >= 0) {
      pointOfVertex[vertex] = pointOfVertex[match];
    } else {
      const bucket = bucketOf(cellOf(x), cellOf(y), cellOf(z), kind);
      nextInBucket[vertex] = firstInBucket[bucket];
      firstInBucket[bucket] = firstVertices[points] = vertex;
      pointOfVertex[vertex] = points++;
    }
  }
  return { pointOfVertex, vertexOfPoint: new Uint32Array(firstVertices.subarray(0, points)), tolerance };
}

/** The weld that joins nothing. */
export function keepApart(count: number): Weld {
  const identity = new Uint32Array(count).map((_, vertex) => vertex);
  return { pointOfVertex: identity, vertexOfPoint: identity, tolerance: 0 };
}

/** Whether the vertices of each point are still together at new positions. */
export function weldHolds({ pointOfVertex, vertexOfPoint, tolerance }: Weld, positions: Float32Array): boolean {
  const slack = 4 * tolerance + reachOf(boxOf(positions)) * 2 ** -20;
  return pointOfVertex.every((point, vertex) => areNear(positions, vertex, vertexOfPoint[point], slack));
}

import { type Adjacency, DROPPED, faceOf, nextEdge, previousEdge } from "./adjacency.js";
import type { Rig } from "./drift.js";
import { cornerDot, crossAt, dotAt, packDirection } from "./normals.js";
import type { Soup } from "./soup.js";

// How vertices are laid out for the shaders, in texels of four floats.

const packAt = (directions: Float32Array, point: number): number =>
  packDirection(directions[3 * point], directions[3 * point + 1], directions[3 * point + 2]);

/** For each point: its position and direction, then a texel for every four bones, each `index + weight / 2`. */
export function pointTexels(positions: Float32Array, directions: Float32Array, skins: Rig["skins"] = []): Float32Array {
  const stride = 4 * (1 + skins.length);
  const texels = new Float32Array((positions.length / 3) * stride);
  for (let point = 0, at = 0; at < texels.length; point++, at += stride) {
    for (let axis = 0; axis < 3; axis++) texels[at + axis] = positions[3 * point + axis];
    texels[at + 3] = packAt(directions, point);
    for (let set = 0; set < skins.length; set++) {
      const { bones, weights } = skins[set];
      for (let i = 0; i < 4; i++) {
        const weight = weights[4 * point + i];
        texels[at + 4 + 4 * set + i] = weight > 0 ? bones[4 * point + i] + Math.min(weight, 1) / 2 : 0;
      }
    }
  }
  return texels;
}

/**
 * For each of the mesh's own vertices: two neighbours, its index in its geometry, and its direction in the frame of
 * the triangle that the three make. Whatever a material's shader does to that triangle, the direction follows.
 */
export function frameTexels(
  soup: Soup,
  { corners, faceFlags }: Adjacency,
  positions: Float32Array,
  directions: Float32Array,
): Float32Array {
  const texels = new Float32Array(4 * soup.origins.length);
  const bestShape = new Float32Array(soup.origins.length);
  const normal = new Float64Array(3);
  const along = new Float64Array(3);
  soup.origins.forEach((origin, vertex) =>
    texels.fill(vertex, 4 * vertex, 4 * vertex + 2).fill(origin, 4 * vertex + 2, 4 * vertex + 3),
  );

  for (let corner = 0; corner < corners.length; corner++) {
    const [a, b, c] = [corners[corner], corners[nextEdge(corner)], corners[previousEdge(corner)]];
    const vertex = soup.corners[corner];
    const area = crossAt(positions, a, b, c, normal);
    const squaredLength = cornerDot(positions, a, b, b);
    // A sliver's frame would swing wildly when the mesh bends.
    const shape = area / Math.sqrt(squaredLength + cornerDot(positions, a, c, c));
    if (faceFlags[faceOf(corner)] & DROPPED || !(shape > bestShape[vertex])) continue;
    bestShape[vertex] = shape;
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] /= area;
      along[axis] = (positions[3 * b + axis] - positions[3 * a + axis]) / Math.sqrt(squaredLength);
    }
    const across =
      directions[3 * a] * (normal[1] * along[2] - normal[2] * along[1]) +
      directions[3 * a + 1] * (normal[2] * along[0] - normal[0] * along[2]) +
      directions[3 * a + 2] * (normal[0] * along[1] - normal[1] * along[0]);
    texels[4 * vertex] = soup.corners[nextEdge(corner)];
    texels[4 * vertex + 1] = soup.corners[previousEdge(corner)];
    texels[4 * vertex + 3] = packDirection(dotAt(directions, a, along, 0), across, dotAt(directions, a, normal, 0));
  }
  return texels;
}

import { scratch } from "./scratch.js";

/** One submesh as it is stored: a run of indices into a set of vertices. */
export interface Patch {
  /** Null where the vertices are drawn in their own order. */
  readonly indices: ArrayLike<number> | null;
  readonly start: number;
  readonly count: number;
  readonly topology: "list" | "strip" | "fan";
  /** Whether the outside is where (b − a) × (c − a) points away from. */
  readonly reversed: boolean;
  readonly positions: ArrayLike<number>;
}

/** Triangles in runs, one run for each patch. */
export interface Triangles {
  /** Three vertices each, wound so that (b − a) × (c − a) points outside. */
  readonly corners: Uint32Array;
  /** Where each patch starts, counted in triangles, and then where the last one ends. */
  readonly patchStarts: readonly number[];
}

/** The sound triangles of several patches, over just the vertices that they use. */
export interface Soup extends Triangles {
  /** For each vertex, its index in its own patch's data. */
  readonly origins: Uint32Array;
  readonly patchVertexStarts: readonly number[];
}

export function triangleCountOf({ topology, count }: Pick<Patch, "topology" | "count">): number {
  return topology === "list" ? Math.floor(count / 3) : Math.max(0, count - 2);
}

/** Leaves out triangles with an index out of range or a position that is not finite. */
export function makeSoup(patches: readonly Patch[]): Soup {
  const corners = new Uint32Array(3 * patches.reduce((sum, patch) => sum + triangleCountOf(patch), 0));
  const mostVertices = patches.reduce((most, { positions }) => Math.max(most, Math.floor(positions.length / 3)), 0);
  const [renumbered, origins] = scratch(mostVertices, corners.length);
  const patchStarts = [0];
  const patchVertexStarts = [0];
  let cornerCount = 0;
  let vertexCount = 0;

  for (const patch of patches) {
    const { indices, start, topology, reversed, positions } = patch;
    const firstVertex = vertexCount;
    const indexAt = (offset: number): number => (indices ? indices[start + offset] : start + offset);
    const isSound = (v: number): boolean =>
      renumbered[v] >= firstVertex ||
      Number.isFinite(Math.fround(positions[3 * v] + positions[3 * v + 1] + positions[3 * v + 2]));
    const add = (origin: number): void => {
      // Whatever an earlier patch left here reads as unseen.
      if (renumbered[origin] < firstVertex) origins[(renumbered[origin] = vertexCount++)] = origin;
      corners[cornerCount++] = renumbered[origin];
    };

    for (let triangle = 0, end = triangleCountOf(patch); triangle < end; triangle++) {
      const offset = topology === "list" ? 3 * triangle : triangle;
      const a = indexAt(topology === "fan" ? 0 : offset);
      const b = indexAt(offset + 1);
      const c = indexAt(offset + 2);
      if (!isSound(a) || !isSound(b) || !isSound(c)) continue;
      const turned = reversed !== (topology === "strip" && triangle % 2 === 1);
      add(a);
      add(turned ? c : b);
      add(turned ? b : c);
    }
    patchStarts.push(cornerCount / 3);
    patchVertexStarts.push(vertexCount);
  }
  return {
    corners: corners.subarray(0, cornerCount),
    patchStarts,
    origins: new Uint32Array(origins.subarray(0, vertexCount)),
    patchVertexStarts,
  };
}

/** Collects one attribute, `size` numbers a vertex, from each patch's own data. What is missing reads as `fill`. */
export function gather(
  { origins, patchVertexStarts }: Soup,
  size: number,
  dataOf: (patch: number) => { data: ArrayLike<number>; stride: number } | null,
  fill = 0,
): Float32Array {
  const gathered = new Float32Array(origins.length * size);
  if (fill) gathered.fill(fill);
  for (let patch = 0; patch + 1 < patchVertexStarts.length; patch++) {
    const source = dataOf(patch);
    if (!source) continue;
    const { data, stride } = source;
    const shared = Math.min(size, stride);
    for (let vertex = patchVertexStarts[patch], end = patchVertexStarts[patch + 1]; vertex < end; vertex++) {
      for (let i = 0, from = origins[vertex] * stride; i < shared; i++) gathered[vertex * size + i] = data[from + i];
    }
  }
  return gathered;
}

/** The items of `data` at the given vertices, `size` numbers each. */
export function pick(data: Float32Array, size: number, vertices: Uint32Array): Float32Array {
  const picked = new Float32Array(vertices.length * size);
  for (let vertex = 0; vertex < vertices.length; vertex++) {
    for (let i = 0, from = vertices[vertex] * size; i < size; i++) picked[vertex * size + i] = data[from + i];
  }
  return picked;
}

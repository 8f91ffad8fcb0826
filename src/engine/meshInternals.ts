import type { Buffer, VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { observeCalls } from "./observeCalls.js";

/** A submesh's place in `mesh.subMeshes`, which is also its key in a batch of instances. */
export const indexOfSubMesh = (subMesh: SubMesh): number => subMesh._id;

/** The thin instances' matrices. The public getter makes a `Matrix` for each. */
export function thinMatricesOf(mesh: Mesh): { matrixData: Float32Array | null; matrixBuffer: Buffer | null } {
  return mesh._thinInstanceDataStorage;
}

/** Binds a mesh's vertex buffers, those of its instances in this render pass included, with other indices. */
export function bindMeshBuffers(mesh: Mesh, effect: Effect, indices: DataBuffer): void {
  mesh._bindDirect(effect, indices, true);
}

/**
 * Calls `listener` when a geometry's data changes, with the kind of vertex data, or with none for its indices.
 * The public `onGeometryUpdated` is one slot, which users own, and it misses writes through a buffer.
 */
export function observeGeometry(
  geometry: Geometry,
  positions: VertexBuffer,
  listener: (kind?: string) => void,
): () => void {
  const buffer = positions.getWrapperBuffer();
  const stops = [
    observeCalls(geometry, "_notifyUpdate", listener),
    observeCalls(geometry, "updateIndices", () => listener()),
    observeCalls(buffer, "update", () => listener("position")),
    observeCalls(buffer, "updateDirectly", () => listener("position")),
  ];
  return () => stops.forEach((stop) => stop());
}

/** A node's children. `getChildren` makes a new array, which a frame must not do for every mesh. */
export const childrenOf = (node: Node): readonly Node[] | null =>
  (node as unknown as { _children: Node[] | null })._children;

/** The material that a mesh has just been drawn with. `SubMesh.getMaterial` works it out again, at a cost. */
export const drawnMaterialOf = (mesh: Mesh): Material | null => mesh["_internalMeshDataInfo"]._effectiveMaterial;

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { HullSource } from "../hull/hull.js";
import { gather, makeSoup, type Patch, type Soup } from "../hull/soup.js";

/** Everything that a submesh's hull depends on, so that equal recipes can share one. It holds no mesh. */
export interface PatchRecipe extends Omit<Patch, "indices" | "positions"> {
  readonly geometry: Geometry;
  readonly isIndexed: boolean;
  readonly boneInfluences: number;
  readonly morphs: readonly (ArrayLike<number> | null)[];
}

/** By Babylon's fill mode. Lines, points and wireframes have no hull. */
const TOPOLOGIES: Readonly<Record<number, Patch["topology"] | undefined>> = { 0: "list", 7: "strip", 8: "fan" };
const COUNTER_CLOCKWISE = 1;

/** A number that changes when a material comes to draw other triangles of a mesh, or their other side. */
export function windingOf(mesh: Mesh, material: Material | null): number {
  const isCounterClockwise = (material?.sideOrientation ?? mesh.sideOrientation) === COUNTER_CLOCKWISE;
  const isReversed =
    (isCounterClockwise !== mesh.getScene().useRightHandedSystem) === (material?.cullBackFaces ?? true);
  return 2 * (mesh.overrideRenderingFillMode ?? material?.fillMode ?? 0) + Number(isReversed);
}

export function recipesOf(mesh: Mesh, geometry: Geometry): PatchRecipe[] {
  const manager = mesh.morphTargetManager;
  const morphs = Array.from({ length: manager?.numTargets ?? 0 }, (_, i) => manager!.getTarget(i).getPositions());
  const isIndexed = !mesh.isUnIndexed;
  return mesh.subMeshes.map((subMesh) => {
    const winding = windingOf(mesh, subMesh.getMaterial(false));
    const topology = TOPOLOGIES[winding >> 1];
    return {
      geometry,
      isIndexed,
      start: isIndexed ? subMesh.indexStart : subMesh.verticesStart,
      count: !topology ? 0 : isIndexed ? subMesh.indexCount : subMesh.verticesCount,
      topology: topology ?? "list",
      reversed: winding % 2 === 1,
      boneInfluences: mesh.useBones ? mesh.numBoneInfluencers : 0,
      morphs,
    };
  });
}

const identities = new WeakMap<object, number>();
let identityCount = 0;

export function keyOf(recipes: readonly PatchRecipe[]): string {
  return JSON.stringify(recipes, (name, value) => {
    if (typeof value !== "object" || !value || (name !== "geometry" && !(0 in value && typeof value[0] === "number"))) {
      return value;
    }
    // Geometries and morph data count by identity.
    if (!identities.has(value)) identities.set(value, identityCount++);
    return identities.get(value);
  });
}

/** Reads a kind of vertex data for each patch. Decoding can copy, so patches of one geometry share the result. */
function readerOf(recipes: readonly PatchRecipe[], kind: string): Parameters<typeof gather>[2] {
  let last: ReturnType<Parameters<typeof gather>[2]> = null;
  return (patch) => {
    const { geometry } = recipes[patch];
    if (geometry !== recipes[patch - 1]?.geometry) {
      const data = geometry.getVerticesData(kind);
      last = data && { data, stride: geometry.getVertexBuffer(kind)!.getSize() };
    }
    return last;
  };
}

export function readAttribute(
  recipes: readonly PatchRecipe[],
  soup: Soup,
  kind: string,
  size: number,
  fill = 0,
): Float32Array {
  return gather(soup, size, readerOf(recipes, kind), fill);
}

function readSoup(recipes: readonly PatchRecipe[]): Soup {
  const positionsOf = readerOf(recipes, "position");
  return makeSoup(
    recipes.map((recipe, patch) => ({
      ...recipe,
      indices: recipe.isIndexed ? (recipe.geometry.getIndices() ?? []) : null,
      positions: positionsOf(patch)?.data ?? [],
    })),
  );
}

/** @param soup The triangles, when only the vertices have changed since they were read. */
export function readSource(recipes: readonly PatchRecipe[], ownNormals: boolean, soup = readSoup(recipes)): HullSource {
  const read = (kind: string, size: number): Float32Array => readAttribute(recipes, soup, kind, size);
  const positions = read("position", 3);
  const { boneInfluences, morphs, geometry } = recipes[0];
  const skins = ["", "Extra"].slice(0, Math.ceil(boneInfluences / 4)).map((suffix, set) => ({
    bones: read(`matricesIndices${suffix}`, 4),
    weights: read(`matricesWeights${suffix}`, 4).map((weight, i) => (4 * set + (i % 4) < boneInfluences ? weight : 0)),
  }));
  const morphed = (target: number): Float32Array =>
    gather(soup, 3, (patch) => {
      const data = recipes[patch].morphs[target] ?? recipes[patch].geometry.getVerticesData("position");
      return data && { data, stride: 3 };
    });
  const normals = ownNormals && geometry.isVerticesDataPresent("normal") ? read("normal", 3) : null;
  return { soup, positions, normals, rig: { skins, morphCount: morphs.length, morphed } };
}

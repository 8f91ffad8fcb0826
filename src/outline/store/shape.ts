import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { indexOfSubMesh } from "../../engine/meshInternals.js";
import { triangleCountOf } from "../hull/soup.js";
import type { HullStore } from "./hullStore.js";
import { type PatchRecipe, recipesOf, windingOf } from "./recipe.js";
import type { Joint } from "./seams.js";
import type { StoredHull } from "./storedHull.js";

/** The most triangles that one mesh may have and still get a line. */
export const MOST_TRIANGLES = 4_000_000;

/** One mesh's hold on its hull, and what the mesh was like when it took it. */
export class Shape {
  readonly recipes: readonly PatchRecipe[];
  readonly triangleCount: number;
  /** Null for a mesh that has no triangles, or that was refused. */
  own: StoredHull | null = null;
  /** The hull shared with the meshes that continue this one's surface. Undefined until they have been looked for. */
  joint: Joint | null | undefined;
  /** Where this mesh's submeshes start among the joint hull's patches. */
  firstPatch = 0;
  private readonly skeleton: Skeleton | null;
  private readonly windings: number[];
  private readonly subMeshes: SubMesh[];

  constructor(
    private readonly store: HullStore,
    readonly mesh: Mesh,
    private readonly geometry: Geometry,
    ownNormals: boolean,
  ) {
    this.recipes = recipesOf(mesh, geometry);
    this.skeleton = mesh.skeleton;
    this.subMeshes = [...mesh.subMeshes];
    this.windings = mesh.subMeshes.map((subMesh) => windingOf(mesh, subMesh.getMaterial(false)));
    this.triangleCount = this.recipes.reduce((sum, recipe) => sum + triangleCountOf(recipe), 0);
    if (this.triangleCount > MOST_TRIANGLES) {
      this.refuse(`it has ${this.triangleCount} triangles, and the limit is ${MOST_TRIANGLES}`);
    } else if (this.triangleCount > 0 && geometry.isVerticesDataPresent("position")) {
      this.own = store.acquire(this.recipes, ownNormals);
    }
  }

  /** Whether the hull still suits what is being drawn. This runs for every draw, so it only compares. */
  fits(subMesh: SubMesh, material: Material | null): boolean {
    const { mesh } = this;
    const index = indexOfSubMesh(subMesh);
    const recipe = this.recipes[index];
    const drawn = mesh.subMeshes[index];
    return (
      mesh.geometry === this.geometry &&
      drawn === this.subMeshes[index] &&
      mesh.subMeshes.length === this.recipes.length &&
      windingOf(mesh, material) === this.windings[index] &&
      (!recipe.isIndexed ||
        recipe.count === 0 ||
        (drawn.indexStart === recipe.start && drawn.indexCount === recipe.count)) &&
      mesh.skeleton === this.skeleton &&
      (recipe.boneInfluences === 0 || recipe.boneInfluences === mesh.numBoneInfluencers) &&
      (mesh.morphTargetManager?.numTargets ?? 0) === recipe.morphs.length &&
      !this.own?.isStale
    );
  }

  /** Leaves the mesh without a line until it changes. */
  refuse(reason: string): void {
    Logger.Error(`babylon-toon: Mesh "${this.mesh.name}" gets no outline: ${reason}.`);
    this.dispose();
  }

  dispose(): void {
    if (this.own) this.store.release(this.own);
    this.own = null;
  }
}

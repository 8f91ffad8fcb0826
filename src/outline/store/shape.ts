import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { triangleCountOf } from "../hull/soup.js";
import type { HullStore } from "./hullStore.js";
import { Part } from "./part.js";
import { type PatchRecipe, recipesOf } from "./recipe.js";
import type { Joint } from "./seams.js";
import type { StoredHull } from "./storedHull.js";

/** The most triangles that one mesh may have and still get a line. */
export const MOST_TRIANGLES = 4_000_000;

function isWindow(subMesh: SubMesh): boolean {
  const mesh = subMesh.getMesh();
  const material = subMesh.getMaterial();
  return (
    !material ||
    material.disableDepthWrite ||
    material.needAlphaBlendingForMesh(mesh) ||
    material.needAlphaTestingForMesh(mesh)
  );
}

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
  readonly parts: readonly Part[] = [];
  private checkedAt = -1;
  private isSeeThrough = false;

  /** @param onChange Called when what has been decided about the mesh's line no longer holds. */
  constructor(
    private readonly store: HullStore,
    readonly mesh: Mesh,
    geometry: Geometry,
    ownNormals: boolean,
    readonly onChange: () => void,
  ) {
    this.recipes = recipesOf(mesh, geometry);
    this.triangleCount = this.recipes.reduce((sum, recipe) => sum + triangleCountOf(recipe), 0);
    if (this.triangleCount > MOST_TRIANGLES) {
      this.refuse(`it has ${this.triangleCount} triangles, and the limit is ${MOST_TRIANGLES}`);
    } else if (this.triangleCount > 0 && geometry.isVerticesDataPresent("position")) {
      this.own = store.acquire(this.recipes, ownNormals);
      this.own.shapes.add(this);
    }
    this.parts = mesh.subMeshes.map((subMesh, index) => new Part(this, subMesh, index, ownNormals));
  }

  /** Whether a submesh, such as a pane of glass, lets the eye see the back of the others in this pass. */
  hasWindow(stamp: number): boolean {
    if (stamp !== this.checkedAt) {
      this.checkedAt = stamp;
      this.isSeeThrough = this.mesh.subMeshes.some(isWindow);
    }
    return this.isSeeThrough;
  }

  /** Leaves the mesh without a line until it changes. */
  refuse(reason: string): void {
    Logger.Error(`babylon-toon: Mesh "${this.mesh.name}" gets no outline: ${reason}.`);
    this.dispose();
  }

  dispose(): void {
    this.own?.shapes.delete(this);
    if (this.own) this.store.release(this.own);
    this.own = null;
    for (const part of this.parts) part.own = null;
    this.onChange();
  }
}

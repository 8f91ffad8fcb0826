import type { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { windingOf } from "./recipe.js";
import type { Shape } from "./shape.js";
import type { StoredHull } from "./storedHull.js";

/**
 * What a submesh was like when its mesh took its hull. Every draw reads this, and with thousands of meshes the cost
 * is in cache misses, so it repeats in one flat object what the shape and its recipes also know.
 */
export class Part {
  own: StoredHull | null;
  readonly mayJoin: boolean;
  private readonly geometry: Geometry | null;
  private readonly subMeshCount: number;
  private readonly indexStart: number;
  private readonly indexCount: number;
  private readonly winding: number;
  private readonly skeleton: Skeleton | null;
  private readonly boneInfluences: number;
  private readonly morphCount: number;

  constructor(
    readonly shape: Shape,
    subMesh: SubMesh,
    readonly index: number,
    readonly ownNormals: boolean,
  ) {
    const { mesh, own } = shape;
    this.own = own;
    this.mayJoin = !ownNormals && !!own?.hull.hasBorder;
    this.geometry = mesh.geometry;
    this.subMeshCount = mesh.subMeshes.length;
    this.indexStart = subMesh.indexStart;
    this.indexCount = subMesh.indexCount;
    this.winding = windingOf(mesh, subMesh.getMaterial(false));
    this.skeleton = mesh.skeleton;
    this.boneInfluences = mesh.numBoneInfluencers;
    this.morphCount = mesh.morphTargetManager?.numTargets ?? 0;
  }

  /** Whether the submesh is still as it was. */
  fits(mesh: Mesh, material: Material | null): boolean {
    const subMesh = mesh.subMeshes[this.index];
    return (
      mesh.geometry === this.geometry &&
      mesh.subMeshes.length === this.subMeshCount &&
      subMesh.indexStart === this.indexStart &&
      subMesh.indexCount === this.indexCount &&
      windingOf(mesh, material) === this.winding &&
      mesh.skeleton === this.skeleton &&
      mesh.numBoneInfluencers === this.boneInfluences &&
      (mesh.morphTargetManager?.numTargets ?? 0) === this.morphCount
    );
  }
}

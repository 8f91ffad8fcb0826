import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import { transparentSubMeshesOf } from "../../engine/groupHooks.js";
import { Placement } from "./placement.js";
import type { View } from "./view.js";

/** Each early painting costs up to three draws, so a crowd of blended meshes gets only a few. */
const MOST_EARLY_PAINTINGS = 8;

/**
 * Says when blended ink can be painted among a group's transparent meshes. Painting it writes depth, which would
 * hide any mesh still to come from behind or within. Once all of those are wholly in front, it is safe, and they
 * tint it.
 */
export class BlendOrder {
  private readonly drawn = new Set<SubMesh>();
  private toCome: { subMesh: SubMesh; farthest: number }[] | null = null;
  private paintings = 0;
  private readonly placement = new Placement();

  constructor(private readonly view: View) {}

  reset(): void {
    this.drawn.clear();
    this.toCome = null;
    this.paintings = 0;
  }

  markDrawn(subMesh: SubMesh): void {
    this.drawn.add(subMesh);
  }

  takeTurn(group: RenderingGroup, nearestInk: number): boolean {
    if (nearestInk === Infinity || this.paintings === MOST_EARLY_PAINTINGS) return false;
    const toCome = (this.toCome ??= transparentSubMeshesOf(group)
      .map((subMesh) => ({ subMesh, farthest: this.farthestOf(subMesh) }))
      .sort((a, b) => a.farthest - b.farthest));
    while (toCome.length > 0 && this.drawn.has(toCome.at(-1)!.subMesh)) toCome.pop();
    const isSafe = toCome.length > 0 && toCome.at(-1)!.farthest < nearestInk;
    if (isSafe) this.paintings++;
    return isSafe;
  }

  private farthestOf(subMesh: SubMesh): number {
    const mesh = subMesh.getEffectiveMesh();
    if (mesh.hasInstances) return Infinity;
    this.placement.setFromMesh(this.view, mesh);
    return this.placement.farthest;
  }
}

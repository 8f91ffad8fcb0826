import { observeGeometry } from "../../engine/meshInternals.js";
import { Hull } from "../hull/hull.js";
import type { Cover } from "../hull/quads.js";
import type { Heap } from "./heap.js";
import { HullData, slotOf } from "./hullData.js";
import type { QuadList } from "./quadList.js";
import { type PatchRecipe, readSource } from "./recipe.js";

/** A hull that follows its geometries, and keeps its data on the GPU in step. */
export class StoredHull {
  hull: Hull;
  data: HullData;
  users = 0;
  /** Those that hold it as their own, and are told when it changes. */
  readonly shapes = new Set<{ onChange(): void }>();
  /** Set once the recipe no longer describes the geometry. Its users then ask for another hull. */
  isStale = false;
  isEdited = false;
  hasAskedForLevels = false;
  // Copies of what every draw needs from the hull, which save it a cache miss.
  box: Float64Array;
  readonly middleBone: number;
  readonly isDense: boolean;
  readonly skinTexels: number;
  private hasMoved = false;
  private recentKey = -1;
  private recentLine: QuadList | null = null;
  private readonly stopObserving: (() => void)[];

  constructor(
    private readonly heap: Heap,
    readonly key: string,
    readonly recipes: readonly PatchRecipe[],
    private readonly ownNormals: boolean,
  ) {
    this.hull = new Hull(readSource(recipes, ownNormals));
    this.data = new HullData(heap, this.hull, recipes);
    this.box = this.hull.box;
    this.middleBone = this.hull.middleBone;
    this.isDense = this.hull.canSimplify;
    this.skinTexels = Math.ceil(recipes[0].boneInfluences / 4);
    this.stopObserving = [...new Set(recipes.map(({ geometry }) => geometry))].map((geometry) => {
      const positions = geometry.getVertexBuffer("position")!;
      return observeGeometry(geometry, positions, (kind) => {
        if (!kind || kind.startsWith("matrices") || geometry.getVertexBuffer("position") !== positions) this.outdate();
        else if (kind === "position" || (kind === "normal" && ownNormals)) this.markMoved();
        this.data.freeAttributes(kind ?? "");
      });
    });
  }

  get isPosable(): boolean {
    return this.skinTexels > 0 || this.recipes[0].morphs.length > 0;
  }

  outdate(): void {
    this.isStale = true;
    this.announce();
  }

  /** Catches up with edited vertices. */
  follow(): void {
    if (!this.hasMoved) return;
    this.hasMoved = false;
    const before = this.hull;
    this.hull = before.edited(readSource(this.recipes, this.ownNormals, before.soup));
    this.box = this.hull.box;
    if (this.hull === before) this.data.rewriteVertices();
    else this.unload();
  }

  /** @param isRounded Whether to include the fins that only round corners. */
  line(
    patch: number,
    level: number,
    cover: Cover,
    twoSided: boolean,
    ownVertices: boolean,
    isRounded: boolean,
  ): QuadList {
    const key = 1024 * patch + 2 * slotOf(level, cover, twoSided, ownVertices) + (isRounded ? 1 : 0);
    if (key !== this.recentKey) {
      const lists = this.data.lines(level, cover, twoSided, ownVertices)[patch];
      this.recentLine = isRounded ? lists.whole : lists.essential;
      this.recentKey = key;
    }
    return this.recentLine!;
  }

  /** Frees all that is on the GPU. Draws bring back what they need. */
  unload(): void {
    this.data.dispose();
    this.data = new HullData(this.heap, this.hull, this.recipes);
    this.recentKey = -1;
    this.announce();
  }

  dispose(): void {
    this.isStale = true;
    this.unload();
    this.stopObserving.forEach((stop) => stop());
  }

  private announce(): void {
    for (const shape of this.shapes) shape.onChange();
  }

  private markMoved(): void {
    if (!this.isEdited) this.announce();
    this.hasMoved = this.isEdited = true;
  }
}

import { observeGeometry } from "../../engine/meshInternals.js";
import { Hull } from "../hull/hull.js";
import { type Cover, creaseQuads, lineQuads, type Quads } from "../hull/quads.js";
import type { Block, Heap } from "./heap.js";
import { QuadList } from "./quadList.js";
import { type PatchRecipe, readAttribute, readSource } from "./recipe.js";

/** A line's quads, with and without the fins that only round its corners. */
interface LineLists {
  readonly whole: QuadList;
  readonly essential: QuadList;
}

/** How many passes the creases of an angle that is no longer drawn are kept for. */
const CREASE_PASSES = 16;

/** A hull that follows its geometries, and the parts of it that draws have needed on the GPU. */
export class StoredHull {
  hull: Hull;
  users = 0;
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
  /** By cover, sides, path and level; then by patch. */
  private lines: LineLists[][] = [];
  private recentKey = -1;
  private recentLine: QuadList | null = null;
  private readonly creaseLists = new Map<number, { lists: QuadList[]; stamp: number }>();
  private readonly attributeBlocks = new Map<string, Block>();
  private morphBlocks: Block[] = [];
  private points: Block | null = null;
  private frames: Block | null = null;
  private readonly stopObserving: (() => void)[];

  constructor(
    private readonly heap: Heap,
    readonly key: string,
    readonly recipes: readonly PatchRecipe[],
    private readonly ownNormals: boolean,
  ) {
    this.hull = new Hull(readSource(recipes, ownNormals));
    this.box = this.hull.box;
    this.middleBone = this.hull.middleBone;
    this.isDense = this.hull.canSimplify;
    this.skinTexels = Math.ceil(recipes[0].boneInfluences / 4);
    this.stopObserving = [...new Set(recipes.map(({ geometry }) => geometry))].map((geometry) => {
      const positions = geometry.getVertexBuffer("position")!;
      return observeGeometry(geometry, positions, (kind) => {
        if (!kind || kind.startsWith("matrices") || geometry.getVertexBuffer("position") !== positions) this.outdate();
        else if (kind === "position" || (kind === "normal" && ownNormals)) this.markMoved();
        this.freeAttributes(kind ?? "");
      });
    });
  }

  get isPosable(): boolean {
    return this.skinTexels > 0 || this.recipes[0].morphs.length > 0;
  }

  outdate(): void {
    this.isStale = true;
    this.retireLines();
  }

  /** Catches up with edited vertices. */
  follow(): void {
    if (!this.hasMoved) return;
    this.hasMoved = false;
    const before = this.hull;
    this.hull = before.edited(readSource(this.recipes, this.ownNormals, before.soup));
    this.box = this.hull.box;
    if (this.hull !== before) this.unload();
    if (this.points) this.heap.rewrite(this.points, this.hull.pointTexels());
    if (this.frames) this.heap.rewrite(this.frames, this.hull.frameTexels());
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
    const slot =
      12 * level + (cover === "hull" ? 0 : cover === "fins" ? 4 : 8) + (twoSided ? 2 : 0) + (ownVertices ? 1 : 0);
    const key = 1024 * patch + 2 * slot + (isRounded ? 1 : 0);
    if (key !== this.recentKey) {
      const lists = (this.lines[slot] ??= this.makeLines(level, cover, twoSided, ownVertices))[patch];
      this.recentLine = isRounded ? lists.whole : lists.essential;
      this.recentKey = key;
    }
    return this.recentLine!;
  }

  /** @param stamp The number of the pass that asks. */
  creases(patch: number, degrees: number, ownVertices: boolean, stamp: number): QuadList {
    const key = ownVertices ? -degrees : degrees;
    let creases = this.creaseLists.get(key);
    if (!creases) {
      // An animated angle would otherwise leave a list behind in every frame.
      this.freeCreases(stamp - CREASE_PASSES);
      const surface = this.hull.surface(0, ownVertices);
      const lists = this.recipes.map((_, each) => this.makeList(creaseQuads(surface, each, degrees), ownVertices));
      this.creaseLists.set(key, (creases = { lists, stamp }));
    }
    creases.stamp = stamp;
    return creases.lists[patch];
  }

  morph(target: number): Block {
    return (this.morphBlocks[target] ??= this.heap.store(this.hull.morphTexels(target)));
  }

  /** The mesh's own vertex data: one attribute after another, a texel for each vertex. */
  attributes(kinds: readonly string[]): Block {
    const key = kinds.join();
    if (!this.attributeBlocks.has(key)) {
      const { soup } = this.hull;
      const size = 4 * soup.origins.length;
      const texels = new Float32Array(size * kinds.length);
      kinds.forEach((kind, i) => texels.set(readAttribute(this.recipes, soup, kind, 4, 1), size * i));
      this.attributeBlocks.set(key, this.heap.store(texels));
    }
    return this.attributeBlocks.get(key)!;
  }

  /** Frees all that is on the GPU. Draws bring back what they need. */
  unload(): void {
    this.retireLines();
    for (const { whole, essential } of this.lines.flat()) [whole, essential].forEach((list) => list.dispose());
    for (const block of [this.points, this.frames, ...this.morphBlocks]) if (block) this.heap.free(block);
    this.freeCreases(Infinity);
    this.freeAttributes("");
    this.lines = [];
    this.recentKey = -1;
    this.morphBlocks = [];
    this.points = this.frames = null;
  }

  dispose(): void {
    this.isStale = true;
    this.unload();
    this.stopObserving.forEach((stop) => stop());
  }

  private markMoved(): void {
    if (!this.isEdited) this.retireLines();
    this.hasMoved = this.isEdited = true;
  }

  private retireLines(): void {
    for (const { whole } of this.lines.flat()) whole.isCurrent = false;
  }

  private makeLines(level: number, cover: Cover, twoSided: boolean, ownVertices: boolean): LineLists[] {
    const surface = this.hull.surface(level, ownVertices);
    return this.recipes.map((_, patch) => {
      const quads = lineQuads(surface, patch, cover, twoSided);
      const whole = this.makeList(quads, ownVertices);
      const numbers = quads.numbers.subarray(0, 4 * quads.essentialCount);
      const hasRounding = quads.essentialCount < whole.count;
      return { whole, essential: hasRounding ? this.makeList({ ...quads, numbers }, ownVertices) : whole };
    });
  }

  private makeList(quads: Quads, ownVertices: boolean): QuadList {
    const { heap, hull } = this;
    const vertices = ownVertices
      ? (this.frames ??= heap.store(hull.frameTexels()))
      : (this.points ??= heap.store(hull.pointTexels()));
    return new QuadList(heap, quads, vertices.address, ownVertices ? hull.soup.origins.length : hull.pointCount);
  }

  private freeCreases(unusedSince: number): void {
    for (const [key, { lists, stamp }] of this.creaseLists) {
      if (stamp < unusedSince && this.creaseLists.delete(key)) lists.forEach((list) => list.dispose());
    }
  }

  private freeAttributes(kind: string): void {
    for (const [key, block] of this.attributeBlocks) {
      if (key.includes(kind) && this.attributeBlocks.delete(key)) this.heap.free(block);
    }
  }
}

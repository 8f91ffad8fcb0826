import { observeGeometry } from "../../engine/meshInternals.js";
import { Hull } from "../hull/hull.js";
import { type Cover, creaseQuads, lineQuads, type Quads } from "../hull/quads.js";
import type { Block, Heap } from "./heap.js";
import { QuadList } from "./quadList.js";
import { type PatchRecipe, readAttribute, readSource } from "./recipe.js";

const COVER_NUMBERS: Readonly<Record<Cover, number>> = { hull: 0, fins: 1, body: 2 };

/** A line's quads, with and without the fins that only round its corners. */
export interface LineLists {
  readonly whole: QuadList;
  readonly essential: QuadList;
}

/** A hull that follows its geometries, and the parts of it that draws have needed on the GPU. */
export class StoredHull {
  hull: Hull;
  users = 0;
  /** Set once the recipe no longer describes the geometry. Its users then ask for another hull. */
  isStale = false;
  hasAskedForLevels = false;
  readonly skinTexels: number;
  private hasMoved = false;
  /** By cover, sides, path and level; then by patch. */
  private lines: LineLists[][] = [];
  private readonly creaseLists = new Map<string, QuadList[]>();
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
    this.skinTexels = Math.ceil(recipes[0].boneInfluences / 4);
    this.stopObserving = [...new Set(recipes.map(({ geometry }) => geometry))].map((geometry) => {
      const positions = geometry.getVertexBuffer("position")!;
      return observeGeometry(geometry, positions, (kind) => {
        if (!kind || kind.startsWith("matrices") || geometry.getVertexBuffer("position") !== positions)
          this.isStale = true;
        else if (kind === "position" || (kind === "normal" && ownNormals)) this.hasMoved = true;
        this.freeAttributes(kind ?? "");
      });
    });
  }

  /** Catches up with edited vertices. */
  follow(): void {
    if (!this.hasMoved) return;
    this.hasMoved = false;
    const before = this.hull;
    this.hull = before.edited(readSource(this.recipes, this.ownNormals, before.soup));
    if (this.hull !== before) this.unload();
    if (this.points) this.heap.rewrite(this.points, this.hull.pointTexels());
    if (this.frames) this.heap.rewrite(this.frames, this.hull.frameTexels());
  }

  line(patch: number, level: number, cover: Cover, twoSided: boolean, ownVertices: boolean): LineLists {
    const slot = 12 * level + 4 * COVER_NUMBERS[cover] + (twoSided ? 2 : 0) + (ownVertices ? 1 : 0);
    return (this.lines[slot] ??= this.makeLines(level, cover, twoSided, ownVertices))[patch];
  }

  creases(patch: number, degrees: number, ownVertices: boolean): QuadList {
    const key = `${degrees} ${ownVertices}`;
    if (!this.creaseLists.has(key)) {
      // An animated angle would otherwise leave a list behind in every frame.
      if (this.creaseLists.size === 8) this.freeCreases();
      const surface = this.hull.surface(0, ownVertices);
      const lists = this.recipes.map((_, each) => this.makeList(creaseQuads(surface, each, degrees), ownVertices));
      this.creaseLists.set(key, lists);
    }
    return this.creaseLists.get(key)![patch];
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
    for (const { whole, essential } of this.lines.flat()) [whole, essential].forEach((list) => list.dispose());
    for (const block of [this.points, this.frames, ...this.morphBlocks]) if (block) this.heap.free(block);
    this.freeCreases();
    this.freeAttributes("");
    this.lines = [];
    this.morphBlocks = [];
    this.points = this.frames = null;
  }

  dispose(): void {
    this.isStale = true;
    this.unload();
    this.stopObserving.forEach((stop) => stop());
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

  private makeList({ numbers, faceCount }: Quads, ownVertices: boolean): QuadList {
    const { heap, hull } = this;
    const vertices = ownVertices
      ? (this.frames ??= heap.store(hull.frameTexels()))
      : (this.points ??= heap.store(hull.pointTexels()));
    return new QuadList(heap, numbers, faceCount, vertices, ownVertices ? hull.soup.origins.length : hull.pointCount);
  }

  private freeCreases(): void {
    for (const list of [...this.creaseLists.values()].flat()) list.dispose();
    this.creaseLists.clear();
  }

  private freeAttributes(kind: string): void {
    for (const [key, block] of this.attributeBlocks) {
      if (key.includes(kind) && this.attributeBlocks.delete(key)) this.heap.free(block);
    }
  }
}

import type { Hull } from "../hull/hull.js";
import { type Cover, creaseQuads, lineQuads, type Quads } from "../hull/quads.js";
import type { Block, Heap } from "./heap.js";
import { QuadList } from "./quadList.js";
import { type PatchRecipe, readAttribute } from "./recipe.js";

/** A line's quads, with and without the fins that only round its corners. */
interface LineLists {
  readonly whole: QuadList;
  readonly essential: QuadList;
}

/** How many passes the creases of an angle that is no longer drawn are kept for. */
const CREASE_PASSES = 16;

/** Numbers each way to ink a hull. */
export const slotOf = (level: number, cover: Cover, twoSided: boolean, ownVertices: boolean): number =>
  12 * level + (cover === "hull" ? 0 : cover === "fins" ? 4 : 8) + (twoSided ? 2 : 0) + (ownVertices ? 1 : 0);

/** The parts of one hull that draws have needed on the GPU. Each is made when it is first asked for. */
export class HullData {
  /** By slot, then by patch. */
  private readonly lineLists: LineLists[][] = [];
  private readonly creaseLists = new Map<number, { lists: QuadList[]; stamp: number }>();
  private readonly attributeBlocks = new Map<string, Block>();
  private readonly morphBlocks: Block[] = [];
  private points: Block | null = null;
  private frames: Block | null = null;

  constructor(
    private readonly heap: Heap,
    private readonly hull: Hull,
    private readonly recipes: readonly PatchRecipe[],
  ) {}

  /** The lists of each patch. */
  lines(level: number, cover: Cover, twoSided: boolean, ownVertices: boolean): LineLists[] {
    const slot = slotOf(level, cover, twoSided, ownVertices);
    return (this.lineLists[slot] ??= this.makeLines(level, cover, twoSided, ownVertices));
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

  loadPoints(): Block {
    return (this.points ??= this.heap.store(this.hull.pointTexels()));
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

  /** Uploads the vertices again, after they have moved. */
  rewriteVertices(): void {
    if (this.points) this.heap.rewrite(this.points, this.hull.pointTexels());
    if (this.frames) this.heap.rewrite(this.frames, this.hull.frameTexels());
  }

  freeAttributes(kind: string): void {
    for (const [key, block] of this.attributeBlocks) {
      if (key.includes(kind) && this.attributeBlocks.delete(key)) this.heap.free(block);
    }
  }

  dispose(): void {
    for (const { whole, essential } of this.lineLists.flat()) [whole, essential].forEach((list) => list.dispose());
    for (const block of [this.points, this.frames, ...this.morphBlocks]) if (block) this.heap.free(block);
    this.freeCreases(Infinity);
    this.freeAttributes("");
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
    const vertices = ownVertices ? (this.frames ??= heap.store(hull.frameTexels())) : this.loadPoints();
    return new QuadList(heap, quads, vertices.address, ownVertices ? hull.soup.origins.length : hull.pointCount);
  }

  private freeCreases(unusedSince: number): void {
    for (const [key, { lists, stamp }] of this.creaseLists) {
      if (stamp < unusedSince && this.creaseLists.delete(key)) lists.forEach((list) => list.dispose());
    }
  }
}

import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { loadSimplifier } from "../hull/simplify.js";
import { Heap } from "./heap.js";
import { keyOf, type PatchRecipe } from "./recipe.js";
import { StoredHull } from "./storedHull.js";

/** How long to simplify before letting the page draw, in milliseconds. */
const TIME_SLICE = 12;

/** Browsers stretch a timer to 4 ms. Set at the start of a slice, it is due by the end, and the pause wastes nothing. */
const startSlice = (): { end: number; pause: Promise<unknown> } => ({
  end: performance.now() + TIME_SLICE,
  pause: new Promise((resume) => setTimeout(resume)),
});

/** The hulls of a scene: each built once, and kept while a mesh uses it. */
export class HullStore {
  readonly heap: Heap;
  private readonly hulls = new Map<string, StoredHull>();
  private readonly byGeometry = new WeakMap<Geometry, Set<StoredHull>>();
  private readonly toSimplify = new Set<StoredHull>();
  private readonly released: StoredHull[] = [];
  private isDrawing = false;
  private canSimplify = true;

  constructor(engine: AbstractEngine) {
    this.heap = new Heap(engine);
  }

  get isReady(): boolean {
    return this.toSimplify.size === 0;
  }

  acquire(recipes: readonly PatchRecipe[], ownNormals: boolean): StoredHull {
    const key = keyOf(recipes) + ownNormals;
    let stored = this.hulls.get(key);
    if (!stored || stored.isStale) this.hulls.set(key, (stored = new StoredHull(this.heap, key, recipes, ownNormals)));
    if (stored.users++ > 0) return stored;
    for (const { geometry } of recipes)
      this.byGeometry.set(geometry, (this.byGeometry.get(geometry) ?? new Set()).add(stored));
    return stored;
  }

  release(stored: StoredHull): void {
    if (--stored.users > 0) return;
    if (this.hulls.get(stored.key) === stored) this.hulls.delete(stored.key);
    for (const { geometry } of stored.recipes) this.byGeometry.get(geometry)!.delete(stored);
    if (this.isDrawing) this.released.push(stored);
    else stored.dispose();
  }

  /** While a pass is open, its queues may name hulls that no mesh uses any more, so those wait for its end. */
  setDrawing(isDrawing: boolean): void {
    this.isDrawing = isDrawing;
    while (!isDrawing && this.released.length > 0) this.released.pop()!.dispose();
  }

  /** Has every hull that was made from a geometry built again. */
  invalidate(geometry: Geometry): void {
    this.byGeometry.get(geometry)?.forEach((stored) => stored.outdate());
  }

  /** Gives a dense hull its coarser levels, in the background. */
  requestLevels(stored: StoredHull): void {
    stored.hasAskedForLevels = true;
    if (!this.canSimplify || !stored.hull.canSimplify) return;
    const isIdle = this.isReady;
    this.toSimplify.add(stored);
    if (isIdle) void this.simplifyAll();
  }

  unload(): void {
    for (const stored of this.hulls.values()) stored.unload();
  }

  private async simplifyAll(): Promise<void> {
    const simplifier = await loadSimplifier();
    this.canSimplify = !!simplifier;
    let slice = startSlice();
    for (const stored of this.toSimplify) {
      while (simplifier && !stored.isStale && stored.hull.canSimplify) {
        stored.hull.simplifyFurther(simplifier);
        if (performance.now() < slice.end) continue;
        await slice.pause;
        slice = startSlice();
      }
      this.toSimplify.delete(stored);
    }
  }
}

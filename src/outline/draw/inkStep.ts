import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { ObjectRenderer } from "@babylonjs/core/Rendering/objectRenderer.js";
import type { RenderingGroupInfo, RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { afterEachDraw, type DrawListener } from "../../engine/groupHooks.js";
import { levelsOf, sourceOf } from "../../engine/sceneGraph.js";
import type { Lines, MeshLines } from "../lines.js";
import type { HullStore } from "../store/hullStore.js";
import type { Shape } from "../store/shape.js";
import { InkPass } from "./inkPass.js";
import { Painter } from "./painter.js";
import { PassPool } from "./passPool.js";
import { Table } from "./table.js";

/** Ties the ink into a scene's render loop. */
export class InkStep {
  private readonly table: Table;
  private readonly painter: Painter;
  private readonly passes: PassPool;
  /** Null for a pass without ink. Passes nest, when a target is drawn from inside another. */
  private current: InkPass | null = null;
  private readonly outer: (InkPass | null)[] = [];
  private frameId = -1;
  private time = 0;
  private readonly unprepared = new Set<MeshLines>();
  private readonly objectRenderers = new WeakMap<RenderingManager, ObjectRenderer | undefined>();
  private readonly observers: Pick<Observer<unknown>, "remove">[];
  private stopListening: (() => void) | null = null;
  private hearsSprites = false;

  constructor(
    private readonly scene: Scene,
    private readonly lines: Lines,
    private readonly store: HullStore,
  ) {
    const engine = scene.getEngine();
    this.table = new Table(engine);
    this.painter = new Painter(scene, store.heap);
    this.passes = new PassPool(() => new InkPass(scene, lines, store, this.table, this.painter));
    this.isEnabled = true;
    this.observers = [
      scene.onBeforeRenderObservable.add(() => this.beginFrame()),
      scene.onBeforeRenderingGroupObservable.add((info) => this.open(info)),
      scene.onBeforeParticlesRenderingObservable.add(this.paintSolid),
      scene.onAfterRenderingGroupObservable.add(() => this.close(), undefined, true),
      // A restored context refuses to delete the old one's buffers. The second call drops what was made in between.
      engine.onContextLostObservable.add(() => this.unload()),
      engine.onContextRestoredObservable.add(() => this.unload()),
    ];
    scene.addIsReadyCheck(this);
  }

  get isEnabled(): boolean {
    return !!this.stopListening;
  }

  /** Switched off, the step is not even told of the draws. */
  set isEnabled(isEnabled: boolean) {
    if (isEnabled) {
      this.stopListening ??= afterEachDraw(this.scene, this.afterDraw);
    } else {
      this.stopListening?.();
      this.stopListening = null;
    }
  }

  /** Has a mesh's hull built before the next frame, or when the scene is asked whether it is ready. */
  prepareLater(entry: MeshLines): void {
    this.unprepared.add(entry);
  }

  isReady(): boolean {
    this.prepare();
    return this.store.isReady;
  }

  dispose(): void {
    while (this.outer.length > 0) this.close();
    this.isEnabled = false;
    for (const observer of this.observers) observer.remove(true);
    this.scene.removeIsReadyCheck(this);
    this.unload();
    this.painter.dispose();
  }

  private beginFrame(): void {
    // An error in another part of the last frame may have left a pass open.
    while (this.outer.length > 0) this.close();
    this.rewind();
    this.time += (this.scene.deltaTime || 0) / 1000;
    this.painter.effects.collect();
    this.painter.widthMaps.collect(this.lines);
  }

  private open({ renderingManager, renderingGroupId }: RenderingGroupInfo): void {
    const { scene, lines, store } = this;
    const engine = scene.getEngine();
    if (this.outer.length === 0) {
      // Targets can be drawn without the scene, and so without `beginFrame`.
      if (engine.isWebGPU || this.passes.isSpent) this.rewind();
      this.prepare();
      store.setDrawing(true);
    }
    // This observable appears with the scene's first sprite manager.
    if (!this.hearsSprites && scene.onBeforeSpritesRenderingObservable) {
      this.hearsSprites = true;
      this.observers.push(scene.onBeforeSpritesRenderingObservable.add(this.paintSolid));
    }
    if (!this.objectRenderers.has(renderingManager)) {
      const owner = scene.objectRenderers.find((renderer) => renderer.renderingManager === renderingManager);
      this.objectRenderers.set(renderingManager, owner);
    }
    // Shadow maps, depth and glow draw with functions of their own.
    const renderer = this.objectRenderers.get(renderingManager);
    const hasInk =
      this.isEnabled &&
      lines.size > 0 &&
      !scene.forceWireframe &&
      !scene.forcePointsCloud &&
      (!renderer || (renderer.enableOutlineRendering && !renderer.customRenderFunction));
    this.current?.suspend();
    this.outer.push(this.current);
    this.current = hasInk ? this.passes.take(256 * engine.currentRenderPassId + renderingGroupId) : null;
    this.current?.open(renderingManager.getRenderingGroup(renderingGroupId), !!renderer, this.time);
  }

  private readonly afterDraw: DrawListener = (mesh, subMesh, batch, effect) => {
    const pass = this.current;
    if (pass === null || pass.repeater.repeatInPlace(mesh, subMesh, batch, effect)) return;
    pass.afterDraw(mesh, subMesh, batch, effect);
  };

  private readonly paintSolid = (): void => this.current?.paintSolid();

  private close(): void {
    const { current } = this;
    this.current = this.outer.pop() ?? null;
    current?.close();
    this.current?.resume();
    this.store.setDrawing(this.outer.length > 0);
  }

  /** Lets the passes and texels that have been drawn be used again. */
  private rewind(): void {
    const { isWebGPU, frameId } = this.scene.getEngine();
    // WebGPU reads nothing until the frame is submitted, so there every pass of a frame needs its own texels.
    if (isWebGPU && frameId === this.frameId) return;
    this.frameId = frameId;
    this.passes.rewind();
    this.table.clear();
    this.store.heap.collect();
  }

  /** Builds all the new hulls before any is used, so that meshes which meet at a seam find one another. */
  private prepare(): void {
    if (this.unprepared.size === 0) return;
    const { lines, store } = this;
    const shapes = new Set<Shape>();
    for (const entry of this.unprepared) {
      const style = entry.whole || entry.bySubMesh?.find(Boolean);
      if (!style || lines.find(entry.mesh) !== entry) continue;
      const { widthMap, ownNormals } = style.values;
      if (widthMap || entry.bySubMesh) for (const source of entry.widthTextures) this.painter.widthMaps.get(source);
      const source = sourceOf(entry.mesh);
      if (!source.hasInstances && !(source.isVisible && source.isEnabled())) continue;
      for (const mesh of [source, ...levelsOf(source)]) {
        const subMesh = mesh.subMeshes?.[0];
        const shape = subMesh && lines.partOf(lines.entryOf(mesh), 0, subMesh.getMaterial(false), ownNormals)?.shape;
        if (shape?.own) shapes.add(shape);
      }
    }
    this.unprepared.clear();
    for (const shape of shapes) store.requestLevels(lines.seams.jointOf(shape)?.stored ?? shape.own!);
  }

  private unload(): void {
    this.store.unload();
    this.store.heap.texture.releaseTexture();
    this.table.texture.releaseTexture();
    this.passes.unload();
    this.painter.unload();
  }
}

import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { ObjectRenderer } from "@babylonjs/core/Rendering/objectRenderer.js";
import type { RenderingGroupInfo, RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { afterEachDraw } from "../../engine/groupHooks.js";
import { levelsOf, sourceOf } from "../../engine/sceneGraph.js";
import type { Lines, MeshLines } from "../lines.js";
import type { HullStore } from "../store/hullStore.js";
import type { Shape } from "../store/shape.js";
import { InkPass } from "./inkPass.js";
import { Painter } from "./painter.js";
import { Table } from "./table.js";

/** Ties the ink into a scene's render loop. */
export class InkStep {
  isEnabled = true;
  private readonly table: Table;
  private readonly painter: Painter;
  /** Passes nest, when a target is drawn from inside another. */
  private readonly passes: InkPass[] = [];
  private depth = 0;
  private frameId = -1;
  private time = 0;
  private readonly unprepared = new Set<MeshLines>();
  private readonly objectRenderers = new WeakMap<RenderingManager, ObjectRenderer | undefined>();
  private readonly observers: Pick<Observer<unknown>, "remove">[];
  private readonly stopListening: () => void;
  private hearsSprites = false;

  constructor(
    private readonly scene: Scene,
    private readonly lines: Lines,
    private readonly store: HullStore,
  ) {
    const engine = scene.getEngine();
    this.table = new Table(engine);
    this.painter = new Painter(scene, store.heap, this.table);
    this.stopListening = afterEachDraw(scene, (mesh, subMesh, batch, effect) => {
      if (this.depth > 0) this.passes[this.depth - 1].afterDraw(mesh, subMesh, batch, effect);
    });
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

  /** Has a mesh's hull built before the next frame, or when the scene is asked whether it is ready. */
  prepareLater(entry: MeshLines): void {
    this.unprepared.add(entry);
  }

  isReady(): boolean {
    this.prepare();
    return this.store.isReady;
  }

  dispose(): void {
    while (this.depth > 0) this.close();
    this.stopListening();
    for (const observer of this.observers) observer.remove(true);
    this.scene.removeIsReadyCheck(this);
    this.unload();
    this.painter.dispose();
  }

  private beginFrame(): void {
    // An error in another part of the last frame may have left a pass open.
    while (this.depth > 0) this.close();
    this.time += (this.scene.deltaTime || 0) / 1000;
    this.painter.effects.collect();
    this.painter.widthMaps.collect(this.lines);
  }

  private open({ renderingManager, renderingGroupId }: RenderingGroupInfo): void {
    const { scene, lines, store, table, painter } = this;
    const engine = scene.getEngine();
    if (this.depth === 0) {
      // WebGPU reads nothing until the frame is submitted, so there every pass of a frame needs its own texels.
      if (!engine.isWebGPU || engine.frameId !== this.frameId) {
        table.clear();
        store.heap.collect();
      }
      this.frameId = engine.frameId;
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
    const pass = (this.passes[this.depth++] ??= new InkPass(scene, lines, store, table, painter));
    pass.open(hasInk ? renderingManager.getRenderingGroup(renderingGroupId) : null, !!renderer, this.time);
  }

  private readonly paintSolid = (): void => {
    if (this.depth > 0) this.passes[this.depth - 1].paintSolid();
  };

  private close(): void {
    if (this.depth > 0) this.passes[--this.depth].close();
    this.store.setDrawing(this.depth > 0);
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
    this.painter.unload();
  }
}

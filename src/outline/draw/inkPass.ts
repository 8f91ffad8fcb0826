import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { comingBatchOf, type InstanceBatch, saveMatrices, transparentSubMeshesOf } from "../../engine/groupHooks.js";
import type { Lines } from "../lines.js";
import type { HullStore } from "../store/hullStore.js";
import { BlendOrder } from "./blendOrder.js";
import { Collector } from "./collector.js";
import { Layers } from "./layers.js";
import type { Painter } from "./painter.js";
import { Pen } from "./pen.js";
import { Repeater } from "./repeater.js";
import { Roster } from "./roster.js";
import type { Table } from "./table.js";
import { View } from "./view.js";

/** The ink of one rendering group in one render pass: it notes what the group draws, and paints at the right moments. */
export class InkPass {
  readonly roster: Roster;
  readonly repeater: Repeater;
  private group: RenderingGroup | null = null;
  private chained: (() => void) | undefined;
  private renderPassId = 0;
  private restorers: (() => void)[] = [];
  private isOffScreen = false;
  private isPastOpaque = false;
  private readonly engine: AbstractEngine;
  private readonly view: View;
  private readonly pen: Pen;
  private readonly layers: Layers;
  private readonly collector: Collector;
  private readonly blendOrder: BlendOrder;

  constructor(scene: Scene, lines: Lines, store: HullStore, table: Table, painter: Painter) {
    this.engine = scene.getEngine();
    this.view = new View(scene);
    this.pen = new Pen(store, this.view);
    this.roster = new Roster(store, this.pen, this.view);
    this.repeater = new Repeater(this.engine, lines, this.roster, this.view);
    this.layers = new Layers(painter, this.roster, table, this.view);
    this.collector = new Collector(lines, this.repeater, this.pen, this.layers, table, this.view);
    this.blendOrder = new BlendOrder(this.view);
  }

  open(group: RenderingGroup, isOffScreen: boolean, time: number): void {
    this.group = group;
    this.renderPassId = this.engine.currentRenderPassId;
    this.isOffScreen = isOffScreen;
    this.isPastOpaque = false;
    this.pen.time = time;
    this.view.update();
    this.roster.begin();
    this.repeater.begin();
    this.chained = group.onBeforeTransparentRendering;
    group.onBeforeTransparentRendering = this.beforeTransparent;
  }

  paintSolid(): void {
    // A target that is drawn from inside this pass announces its particles before its own pass has opened.
    if (this.engine.currentRenderPassId === this.renderPassId) this.layers.paintSolid();
  }

  /** For a pass that opens inside this one, and may draw the same meshes with other instances. */
  suspend(): void {
    this.restorers = this.collector.storages.map(saveMatrices);
  }

  resume(): void {
    for (const restore of this.restorers.splice(0)) restore();
  }

  close(): void {
    this.group!.onBeforeTransparentRendering = this.chained!;
    this.group = null;
    this.layers.finish();
    this.blendOrder.reset();
    this.collector.end();
  }

  afterDraw(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect | null): void {
    // A depth pre-pass draws a mesh twice, first without colour.
    if (!effect || !this.engine.getColorWrite()) return;
    if (this.roster.isOpen && this.repeater.repeat(mesh, subMesh, batch, effect)) return;
    if (this.isPastOpaque && this.view.isPeeled) return;
    this.collect(mesh, subMesh, batch, effect, true);
    if (this.isPastOpaque) {
      this.blendOrder.markDrawn(subMesh);
      this.paintBlendedIfSafe();
    }
  }

  private readonly beforeTransparent = (): void => {
    if (this.view.isPeeled) {
      // Depth peeling leaves a target without the scene's depth, so there all the ink goes first.
      for (const subMesh of transparentSubMeshesOf(this.group!)) {
        const mesh = subMesh.getRenderingMesh();
        const effect = mesh.isReady(true) && subMesh.effect;
        if (effect) this.collect(mesh, subMesh, comingBatchOf(subMesh), effect, false);
      }
      this.layers.finish();
    }
    this.layers.paintSolid();
    this.isPastOpaque = true;
    this.paintBlendedIfSafe();
    this.chained?.call(this.group);
  };

  private paintBlendedIfSafe(): void {
    if (this.blendOrder.takeTurn(this.group!, this.layers.nearestBlended)) this.layers.paintBlended();
  }

  private collect(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect, isDrawn: boolean): void {
    // A target that swaps materials, as GPU picking does, holds data and not a picture.
    if (this.isOffScreen && mesh.getMaterialForRenderPass(this.engine.currentRenderPassId)) return;
    this.collector.collect(mesh, subMesh, batch, effect, isDrawn);
  }
}

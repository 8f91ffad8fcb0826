import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { comingBatchOf, type InstanceBatch, transparentSubMeshesOf } from "../../engine/groupHooks.js";
import { indexOfSubMesh, masterOf } from "../../engine/meshInternals.js";
import type { Line, Lines } from "../lines.js";
import { HeapFullError } from "../store/heap.js";
import type { HullStore } from "../store/hullStore.js";
import { BlendOrder } from "./blendOrder.js";
import { DrawnMesh } from "./drawnMesh.js";
import { Layers } from "./layers.js";
import type { Painter } from "./painter.js";
import { Stroker } from "./stroker.js";
import type { Table } from "./table.js";
import { View } from "./view.js";

/** The ink of one rendering group in one render pass: it notes what the group draws, and paints at the right moments. */
export class InkPass {
  private group: RenderingGroup | null = null;
  private chained: (() => void) | undefined;
  private isOffScreen = false;
  private isPastOpaque = false;
  private readonly view: View;
  private readonly layers: Layers;
  private readonly drawn: DrawnMesh;
  private readonly stroker: Stroker;
  private readonly blendOrder: BlendOrder;

  constructor(
    private readonly scene: Scene,
    private readonly lines: Lines,
    store: HullStore,
    table: Table,
    painter: Painter,
  ) {
    this.view = new View(scene);
    this.layers = new Layers(painter, table, this.view);
    this.drawn = new DrawnMesh(lines, table, this.view);
    this.stroker = new Stroker(this.drawn, this.layers, store, table, this.view);
    this.blendOrder = new BlendOrder(this.view);
  }

  /** @param group Null for a pass that is to have no ink. */
  open(group: RenderingGroup | null, isOffScreen: boolean, time: number): void {
    this.group = group;
    if (!group) return;
    this.isOffScreen = isOffScreen;
    this.isPastOpaque = false;
    this.stroker.record.time = time;
    this.view.update();
    this.chained = group.onBeforeTransparentRendering;
    group.onBeforeTransparentRendering = this.beforeTransparent;
  }

  paintSolid(): void {
    if (this.group) this.layers.paintSolid();
  }

  close(): void {
    if (!this.group) return;
    this.group.onBeforeTransparentRendering = this.chained!;
    this.group = null;
    this.layers.finish();
    this.blendOrder.reset();
  }

  afterDraw(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect | null): void {
    // A depth pre-pass draws a mesh twice, first without colour.
    if (!this.group || !effect || !this.scene.getEngine().getColorWrite()) return;
    if (this.isPastOpaque && this.view.isPeeled) return;
    this.stroke(mesh, subMesh, batch, effect, true);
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
        if (effect) this.stroke(mesh, subMesh, comingBatchOf(subMesh), effect, false);
      }
      this.layers.finish();
    }
    this.paintSolid();
    this.isPastOpaque = true;
    this.paintBlendedIfSafe();
    this.chained?.call(this.group);
  };

  private paintBlendedIfSafe(): void {
    if (this.blendOrder.takeTurn(this.group!, this.layers.nearestBlended)) this.layers.paintBlended();
  }

  private stroke(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect, isDrawn: boolean): void {
    // A target that swaps materials, as GPU picking does, holds data and not a picture.
    if (this.isOffScreen && mesh.getMaterialForRenderPass(this.scene.getEngine().currentRenderPassId)) return;
    try {
      this.strokeInstances(mesh, subMesh, batch, effect, isDrawn);
    } catch (error) {
      if (!(error instanceof HeapFullError)) throw error;
      this.drawn.part!.shape.refuse(error.message);
    }
  }

  private strokeInstances(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect, isDrawn: boolean): void {
    const { lines, drawn, stroker } = this;
    const index = indexOfSubMesh(subMesh);
    const entry = lines.find(mesh);
    const master = masterOf(mesh);
    const line = entry?.of(index) ?? (master === mesh ? undefined : lines.find(master)?.of(index));
    // An instance that is mirrored against its source is drawn alone.
    const self = subMesh.getEffectiveMesh();
    const selfLine = self === mesh ? line : this.lineOf(self, index, line);
    const instances = mesh.hasThinInstances ? null : batch.visibleInstances[index];
    if (!selfLine && !(instances && this.anyHasLine(instances, index, line))) return;
    const material = subMesh.getMaterial();
    if (!material || material.disableColorWrite) return;

    drawn.set(entry ?? lines.entryOf(mesh), subMesh, material, effect);
    const isSelfShown = !!drawn.thin || batch.renderSelf[index];
    const first = Number(isSelfShown);
    // The matrices that instances were drawn with: in a frozen scene, their own have moved on.
    const isInstanced = !!instances && batch.hardwareInstancedRendering[index];
    const matrices = isInstanced && isDrawn ? batch.parent.instancesData : null;
    drawn.instanceCount = isInstanced ? first + instances.length : 1;
    for (let i = 0; i < first + (instances?.length ?? 0); i++) {
      const owner = i < first ? self : instances![i - first];
      const style = i < first ? selfLine : this.lineOf(owner, index, line);
      if (!style) continue;
      stroker.instance = isInstanced ? i : 0;
      if (matrices) stroker.stroke(style, masterOf(owner), matrices, 16 * i, this.scene.floatingOriginOffset);
      else stroker.stroke(style, masterOf(owner), owner.getWorldMatrix().asArray(), 0, null);
    }
  }

  private anyHasLine(instances: AbstractMesh[], index: number, inherited: Line): boolean {
    return instances.some((instance) => this.lineOf(instance, index, inherited));
  }

  private lineOf(instance: AbstractMesh, index: number, inherited: Line): Line {
    return this.lines.find(instance)?.of(index) ?? inherited;
  }
}

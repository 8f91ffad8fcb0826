import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { InstanceBatch } from "../../engine/groupHooks.js";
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
    if (!this.group || !effect) return;
    const engine = this.scene.getEngine();
    // A depth pre-pass draws a mesh twice, and order-independent transparency many times.
    if (!engine.getColorWrite() || (this.isPastOpaque && !this.blendOrder.markDrawn(subMesh))) return;
    // A target that swaps materials, as GPU picking does, holds data and not a picture.
    if (this.isOffScreen && mesh.getMaterialForRenderPass(engine.currentRenderPassId)) return;
    try {
      this.strokeInstances(mesh, subMesh, batch, effect);
    } catch (error) {
      if (!(error instanceof HeapFullError)) throw error;
      this.drawn.shape!.refuse(error.message);
    }
    if (this.isPastOpaque) this.paintBlendedIfSafe();
  }

  private readonly beforeTransparent = (): void => {
    this.paintSolid();
    this.isPastOpaque = true;
    this.paintBlendedIfSafe();
    this.chained?.call(this.group);
  };

  private paintBlendedIfSafe(): void {
    // Depth peeling draws into targets of its own, so there the ink waits for the end.
    if (this.scene.useOrderIndependentTransparency) return;
    if (this.blendOrder.takeTurn(this.group!, this.layers.nearestBlended)) this.layers.paintBlended();
  }

  private strokeInstances(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect): void {
    const { lines, drawn, stroker } = this;
    const index = indexOfSubMesh(subMesh);
    const entry = lines.find(mesh);
    const master = masterOf(mesh);
    const line = entry?.of(index) ?? (master === mesh ? undefined : lines.find(master)?.of(index));
    // An instance that is mirrored against its source is drawn alone.
    const self = subMesh.getEffectiveMesh();
    const selfLine = self === mesh ? line : this.lineOf(self, index, line);
    const instances = mesh.hasThinInstances ? null : batch.visibleInstances[index];
    if (!selfLine && !instances?.some((instance) => this.lineOf(instance, index, line))) return;
    const material = subMesh.getMaterial();
    if (!material || material.disableColorWrite) return;

    drawn.set(entry ?? lines.entryOf(mesh), subMesh, material, effect);
    if (!instances) {
      drawn.instanceCount = 1;
      const isShown = drawn.thin || batch.renderSelf[index];
      if (selfLine && isShown) stroker.stroke(selfLine, masterOf(self), self.getWorldMatrix().asArray(), 0, null);
      return;
    }
    // The matrices that the bodies were drawn with: in a frozen scene, the instances' own have moved on.
    const matrices = batch.parent.instancesData;
    const origin = this.scene.floatingOriginOffset;
    const first = Number(batch.renderSelf[index]);
    drawn.instanceCount = first + instances.length;
    if (first && line) stroker.stroke(line, master, matrices, 0, origin);
    for (let i = 0; i < instances.length; i++) {
      const instanceLine = this.lineOf(instances[i], index, line);
      if (instanceLine) stroker.stroke(instanceLine, instances[i], matrices, first + i, origin);
    }
  }

  private lineOf(instance: AbstractMesh, index: number, inherited: Line): Line {
    return this.lines.find(instance)?.of(index) ?? inherited;
  }
}

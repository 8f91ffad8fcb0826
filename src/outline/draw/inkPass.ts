import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { comingBatchOf, type InstanceBatch, transparentSubMeshesOf } from "../../engine/groupHooks.js";
import { drawnMaterialOf, indexOfSubMesh, masterOf } from "../../engine/meshInternals.js";
import type { Line, Lines } from "../lines.js";
import { HeapFullError } from "../store/heap.js";
import type { HullStore } from "../store/hullStore.js";
import { BlendOrder } from "./blendOrder.js";
import { DrawnMesh } from "./drawnMesh.js";
import { Layers } from "./layers.js";
import { ModelSize } from "./modelSize.js";
import type { Painter } from "./painter.js";
import { readBox } from "./placement.js";
import { type Routine, RoutineStroker } from "./routine.js";
import { Stroker } from "./stroker.js";
import type { Table } from "./table.js";
import { View } from "./view.js";

/** The ink of one rendering group in one render pass: it notes what the group draws, and paints at the right moments. */
export class InkPass {
  private group: RenderingGroup | null = null;
  private chained: (() => void) | undefined;
  private isOffScreen = false;
  private isPastOpaque = false;
  private readonly engine: AbstractEngine;
  private readonly view: View;
  private readonly layers: Layers;
  private readonly drawn: DrawnMesh;
  private readonly stroker: Stroker;
  private readonly routineStroker: RoutineStroker;
  private lastRoutine: Routine | null = null;
  private readonly box = new Float64Array(6);
  private readonly blendOrder: BlendOrder;

  constructor(
    private readonly scene: Scene,
    private readonly lines: Lines,
    store: HullStore,
    private readonly table: Table,
    painter: Painter,
  ) {
    this.engine = scene.getEngine();
    this.view = new View(scene);
    this.layers = new Layers(painter, table, this.view);
    this.drawn = new DrawnMesh(lines, table, this.view);
    const modelSize = new ModelSize(this.view);
    this.stroker = new Stroker(this.drawn, this.layers, store, table, this.view, modelSize);
    this.routineStroker = new RoutineStroker(this.layers.solid, table, this.view, modelSize);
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
    this.group = this.lastRoutine = null;
    this.layers.finish();
    this.blendOrder.reset();
  }

  afterDraw(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect | null): void {
    // A depth pre-pass draws a mesh twice, first without colour.
    if (!this.group || !effect || !this.engine.getColorWrite()) return;
    if (!this.isPastOpaque && this.followRoutine(mesh, subMesh, batch, effect)) return;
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

  /** Inks a lone mesh as it was inked before, if nothing has changed that bears on it. */
  private followRoutine(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect): boolean {
    const index = indexOfSubMesh(subMesh);
    const last = this.lastRoutine;
    let routine = last?.next;
    if (routine?.subMesh !== subMesh) {
      routine = this.lines.find(mesh)?.shapes[0]?.parts[index]?.routine;
      if (routine?.subMesh !== subMesh) return false;
      if (last) last.next = routine;
    }
    this.lastRoutine = routine;
    const { material } = routine;
    const isUnchanged =
      routine.isOwnLine &&
      routine.effect === effect &&
      drawnMaterialOf(mesh) === material &&
      routine.surroundings === this.view.surroundingsOf(material) &&
      routine.list.isCurrent &&
      routine.part.fits(mesh, material);
    if (!isUnchanged || batch.visibleInstances[index] || !batch.renderSelf[index]) return false;
    if (routine.isSkinned) {
      this.routineStroker.bones = this.table.bones(mesh.skeleton!.getTransformMatrices(mesh));
      routine.setBox(readBox(mesh, this.box));
    }
    return this.routineStroker.stroke(routine, mesh, mesh.worldMatrixFromCache.asArray(), 0);
  }

  private stroke(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect, isDrawn: boolean): void {
    // A target that swaps materials, as GPU picking does, holds data and not a picture.
    if (this.isOffScreen && mesh.getMaterialForRenderPass(this.engine.currentRenderPassId)) return;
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
    const origin = this.scene.floatingOriginOffset;
    const isAtOrigin = origin.x === 0 && origin.y === 0 && origin.z === 0;
    let routine = null as Routine | null;
    for (let i = 0; i < first + (instances?.length ?? 0); i++) {
      const owner = i < first ? self : instances![i - first];
      const style = i < first ? selfLine : this.lineOf(owner, index, line);
      if (!style) continue;
      if (
        matrices &&
        isAtOrigin &&
        routine?.style === style &&
        this.routineStroker.stroke(routine, owner, matrices, 16 * i)
      )
        continue;
      stroker.instance = isInstanced ? i : 0;
      routine = matrices
        ? stroker.stroke(style, masterOf(owner), matrices, 16 * i, origin)
        : stroker.stroke(style, masterOf(owner), owner.getWorldMatrix().asArray(), 0, null);
      if (routine) routine.isOwnLine = owner === master;
      this.routineStroker.bones = drawn.bones;
    }
  }

  private anyHasLine(instances: AbstractMesh[], index: number, inherited: Line): boolean {
    return instances.some((instance) => this.lineOf(instance, index, inherited));
  }

  private lineOf(instance: AbstractMesh, index: number, inherited: Line): Line {
    return this.lines.find(instance)?.of(index) ?? inherited;
  }
}

import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { InstanceBatch } from "../../engine/groupHooks.js";
import { indexOfSubMesh } from "../../engine/meshInternals.js";
import { masterOf } from "../../engine/sceneGraph.js";
import type { Line, Lines } from "../lines.js";
import { HeapFullError } from "../store/heap.js";
import type { HullStore } from "../store/hullStore.js";
import { DrawnMesh } from "./drawnMesh.js";
import type { Layers } from "./layers.js";
import { ModelSize } from "./modelSize.js";
import { poseBox } from "./placement.js";
import { Routine } from "./routine.js";
import { RoutineStroker } from "./routineStroker.js";
import { Stroke } from "./stroke.js";
import { Stroker } from "./stroker.js";
import { StrokeSorter } from "./strokeSorter.js";
import type { Table } from "./table.js";
import type { View } from "./view.js";

/** Finds the line of each instance that a draw covers, and has it queued. */
export class Collector {
  private readonly stroke = new Stroke();
  private readonly drawn: DrawnMesh;
  private readonly stroker: Stroker;
  private readonly sorter: StrokeSorter;
  private readonly routineStroker: RoutineStroker;
  private lastRoutine: Routine | null = null;
  private readonly box = new Float64Array(6);

  constructor(
    private readonly lines: Lines,
    store: HullStore,
    layers: Layers,
    private readonly table: Table,
    private readonly view: View,
  ) {
    const modelSize = new ModelSize(view);
    this.drawn = new DrawnMesh(lines, table, view);
    this.stroker = new Stroker(this.stroke, this.drawn, store, view, modelSize);
    this.sorter = new StrokeSorter(this.stroke, this.drawn, layers, table, view);
    this.routineStroker = new RoutineStroker(layers.solid, table, view, modelSize);
  }

  begin(time: number): void {
    this.stroke.time = time;
  }

  end(): void {
    this.lastRoutine = null;
    this.drawn.clear();
  }

  /** Inks a lone, opaque mesh as it was inked before. Returns false if that will not do. */
  repeat(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect): boolean {
    const index = indexOfSubMesh(subMesh);
    const last = this.lastRoutine;
    let routine = last?.next;
    if (routine?.subMesh !== subMesh) {
      routine = this.lines.find(mesh)?.shapes[0]?.parts[index]?.routine;
      if (routine?.subMesh !== subMesh) return false;
      if (last) last.next = routine;
    }
    this.lastRoutine = routine;
    if (!routine.holds(mesh, effect, this.view) || batch.visibleInstances[index] || !batch.renderSelf[index])
      return false;
    if (routine.isSkinned) {
      const bones = mesh.skeleton!.getTransformMatrices(mesh);
      this.routineStroker.bones = this.table.bones(bones);
      routine.setBox(poseBox(routine.stored, bones, this.box));
    }
    return this.routineStroker.stroke(routine, mesh, mesh.worldMatrixFromCache.asArray(), 0);
  }

  /** @param isDrawn False ahead of the mesh's own draw, when its instances' matrices are not yet gathered. */
  collect(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect, isDrawn: boolean): void {
    try {
      this.collectInstances(mesh, subMesh, batch, effect, isDrawn);
    } catch (error) {
      if (!(error instanceof HeapFullError)) throw error;
      this.drawn.part!.shape.refuse(error.message);
    }
  }

  private collectInstances(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect, isDrawn: boolean): void {
    const { lines, drawn, stroke, stroker, routineStroker } = this;
    const index = indexOfSubMesh(subMesh);
    const entry = lines.find(mesh);
    const master = masterOf(mesh) ?? mesh;
    const line = entry?.of(index) ?? (master === mesh ? undefined : lines.find(master)?.of(index));
    // An instance that is mirrored against its source is drawn alone.
    const self = subMesh.getEffectiveMesh();
    const selfLine = self === mesh ? line : this.lineOf(self, index, line);
    const instances = mesh.hasThinInstances ? null : batch.visibleInstances[index];
    if (!selfLine && !(instances && this.anyHasLine(instances, index, line))) return;
    const material = subMesh.getMaterial();
    if (!material || material.disableColorWrite) return;

    drawn.set(entry ?? lines.entryOf(mesh), subMesh, material, effect);
    // Gaussian splats are thin instances that no matrix places.
    if (drawn.thin && !drawn.traits.isInstanced) return;
    const isSelfShown = !!drawn.thin || batch.renderSelf[index];
    const first = Number(isSelfShown);
    // The matrices that instances were drawn with: in a frozen scene, their own have moved on.
    const isInstanced = !!instances && batch.hardwareInstancedRendering[index];
    const matrices = isInstanced && isDrawn ? batch.parent.instancesData : null;
    drawn.instanceCount = isInstanced ? first + instances.length : 1;
    const origin = this.view.scene.floatingOriginOffset;
    const isAtOrigin = origin.x === 0 && origin.y === 0 && origin.z === 0;
    let routine = null as Routine | null;
    for (let i = 0; i < first + (instances?.length ?? 0); i++) {
      const owner = i < first ? self : instances![i - first];
      const style = i < first ? selfLine : this.lineOf(owner, index, line);
      if (!style) continue;
      const isAlike = matrices && isAtOrigin && routine?.style === style;
      if (isAlike && routineStroker.stroke(routine!, owner, matrices, 16 * i)) continue;

      stroke.instance = isInstanced ? i : 0;
      const hasInk = matrices
        ? stroker.decide(style, masterOf(owner) ?? owner, matrices, 16 * i, origin)
        : stroker.decide(style, masterOf(owner) ?? owner, owner.getWorldMatrix().asArray(), 0, null);
      if (!hasInk) continue;
      routine = Routine.of(stroke, drawn, this.view);
      if (routine) routine.isOwnLine = owner === master;
      routineStroker.bones = drawn.bones;
      this.sorter.sort();
    }
  }

  private anyHasLine(instances: AbstractMesh[], index: number, inherited: Line): boolean {
    return instances.some((instance) => this.lineOf(instance, index, inherited));
  }

  private lineOf(instance: AbstractMesh, index: number, inherited: Line): Line {
    return this.lines.find(instance)?.of(index) ?? inherited;
  }
}

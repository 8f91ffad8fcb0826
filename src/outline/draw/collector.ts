import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { InstanceBatch, InstanceStorage } from "../../engine/groupHooks.js";
import { indexOfSubMesh } from "../../engine/meshInternals.js";
import { masterOf, sourceOf } from "../../engine/sceneGraph.js";
import type { Line, Lines } from "../lines.js";
import { HeapFullError } from "../store/heap.js";
import { copyMatrix } from "./affine.js";
import { CrowdCollector } from "./crowdCollector.js";
import { DrawnMesh } from "./drawnMesh.js";
import type { Layers } from "./layers.js";
import { asModelMember } from "./modelSize.js";
import type { Pen } from "./pen.js";
import type { Repeater } from "./repeater.js";
import { Stroke } from "./stroke.js";
import { StrokeSorter } from "./strokeSorter.js";
import type { Table } from "./table.js";
import type { View } from "./view.js";

/** Finds the line of each instance that a draw covers, and has it queued. */
export class Collector {
  /** The instance buffers that this pass's ink will read. */
  readonly storages: InstanceStorage[] = [];
  private readonly stroke = new Stroke();
  private readonly drawn: DrawnMesh;
  private readonly sorter: StrokeSorter;
  private readonly crowds: CrowdCollector;
  private readonly world = new Float64Array(16);

  constructor(
    private readonly lines: Lines,
    private readonly repeater: Repeater,
    private readonly pen: Pen,
    private readonly layers: Layers,
    table: Table,
    private readonly view: View,
  ) {
    this.drawn = new DrawnMesh(lines, table, view);
    this.sorter = new StrokeSorter(this.stroke, pen, this.drawn, layers, table, view);
    this.crowds = new CrowdCollector(lines, this.stroke, this.drawn, pen, this.sorter, layers, view);
  }

  end(): void {
    this.drawn.clear();
    this.stroke.clear();
    this.crowds.end();
    this.storages.length = 0;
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
    const { lines, drawn, stroke, world, view } = this;
    const { roster } = this.layers;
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
    const first = Number(!!drawn.thin || batch.renderSelf[index]);
    // The matrices that instances were drawn with: in a frozen scene, their own have moved on.
    const isInstanced = !!instances && batch.hardwareInstancedRendering[index];
    const matrices = isInstanced && isDrawn ? batch.parent.instancesData : null;
    drawn.instanceCount = isInstanced ? first + instances.length : 1;
    if (matrices && line && this.crowds.collect(line, sourceOf(master), batch, index)) {
      this.storages.push(batch.parent);
      return;
    }
    const origin = view.scene.floatingOriginOffset;
    const isAtOrigin = origin.equalsToFloats(0, 0, 0);
    let decided: Line;
    let hasInk = false;
    for (let i = 0; i < first + (instances?.length ?? 0); i++) {
      const instance = i < first ? self : instances![i - first];
      const style = i < first ? selfLine : this.lineOf(instance, index, line);
      if (!style) continue;
      if (style !== decided) {
        hasInk = stroke.decide((decided = style), drawn, view);
        if (matrices && stroke.isDerived) this.storages.push(batch.parent);
        // A full heap must show now, while the mesh that it refuses is known.
        if (hasInk && stroke.isPlain) stroke.stored.data.loadPoints();
      }
      if (!hasInk) continue;
      const isListed = stroke.isPlain && roster.isOpen;
      if (isListed && !instances && self === master && this.repeater.start(stroke, drawn)) return;

      // Thin instances thin one by one, whatever their mesh is part of.
      const member = drawn.thin ? null : asModelMember(instance === mesh ? master : instance);
      if (isListed && matrices && isAtOrigin) {
        roster.addStroke(stroke, member, matrices, 16 * i);
        continue;
      }
      if (matrices) this.readMatrix(matrices, 16 * i, origin);
      else copyMatrix(instance.getWorldMatrix().asArray(), 0, world, 0);
      if (isListed) roster.addStroke(stroke, member, world, 0);
      else if (this.pen.fit(stroke, member, world, 0)) this.sorter.sort(isInstanced ? i : 0);
    }
  }

  /** Babylon has taken the floating origin from an instance's translation. */
  private readMatrix(matrices: Float32Array, at: number, { x, y, z }: Vector3): void {
    const { world } = this;
    copyMatrix(matrices, at, world, 0);
    world[12] += x;
    world[13] += y;
    world[14] += z;
  }

  private anyHasLine(instances: AbstractMesh[], index: number, inherited: Line): boolean {
    return instances.some((instance) => this.lineOf(instance, index, inherited));
  }

  private lineOf(instance: AbstractMesh, index: number, inherited: Line): Line {
    return (this.lines.instanceCount > 0 ? this.lines.find(instance)?.of(index) : undefined) ?? inherited;
  }
}

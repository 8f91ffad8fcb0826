import { Matrix } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { InstanceBatch } from "../../engine/groupHooks.js";
import type { Lines } from "../lines.js";
import type { Style } from "../style.js";
import { Crowd } from "./crowd.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { Layers } from "./layers.js";
import { asModelMember, modelOf } from "./modelSize.js";
import type { Pen } from "./pen.js";
import type { Stroke } from "./stroke.js";
import type { StrokeSorter } from "./strokeSorter.js";
import { THIN } from "./variant.js";
import type { View } from "./view.js";

/** A crowd takes a draw of its own, which a few instances would not repay. */
const LEAST_CROWD = 256;

/** Finds the instanced draws that can be inked as a `Crowd`, and has them queued. */
export class CrowdCollector {
  private readonly crowd = new Crowd();
  /** From Babylon's instance matrices to the world: it has taken the floating origin from them. */
  private readonly toWorld = Float64Array.from(Matrix.IdentityReadOnly.m);

  constructor(
    private readonly lines: Lines,
    private readonly stroke: Stroke,
    private readonly drawn: DrawnMesh,
    private readonly pen: Pen,
    private readonly sorter: StrokeSorter,
    private readonly layers: Layers,
    private readonly view: View,
  ) {}

  end(): void {
    this.crowd.clear();
  }

  /** Returns false if the instances must be fitted one by one. */
  collect(style: Style, source: Mesh, batch: InstanceBatch, index: number): boolean {
    const { lines, drawn, stroke, pen, view, toWorld } = this;
    if (source.instances.length < LEAST_CROWD || (lines.ofInstances(source, index) ?? style) !== style) return false;
    if (!stroke.decide(style, drawn, view) || !Crowd.suits(stroke)) return false;
    // A crowd forms and breaks up as the camera moves, which must not stall a frame.
    this.layers.prepare(stroke.variant);
    this.layers.prepare(stroke.variant | THIN);
    if (drawn.instanceCount < LEAST_CROWD) return false;

    // The vertex shader can thin each instance by its own size, or all by that of one model.
    const instances = batch.visibleInstances[index]!;
    const first = batch.renderSelf[index] ? source : instances[0];
    const model = modelOf(first);
    for (let i = 0; i < instances.length; i++) if (modelOf(instances[i]) !== model) return false;

    this.crowd.gather(stroke, batch.parent.instancesData, drawn.instanceCount);
    view.scene.floatingOriginOffset.toArray(toWorld as never, 12);
    // An eye inside one of them must not change the lines of the rest.
    if (!pen.fit(stroke, asModelMember(first), toWorld, 0) || pen.cover !== "hull") return false;
    this.sorter.sort(0);
    return true;
  }
}

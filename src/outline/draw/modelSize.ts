import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { childrenOf } from "../../engine/meshInternals.js";
import { Placement } from "./placement.js";
import type { View } from "./view.js";

interface Measure {
  stamp: number;
  size: number;
  /** False when measuring stopped early, at a size that was enough. */
  isWhole: boolean;
}

/** The mesh, if it has others in its model. If not, its own size is the model's. */
export const asModelMember = (mesh: AbstractMesh): AbstractMesh | null =>
  mesh.parent || childrenOf(mesh)?.length ? mesh : null;

function rootOf(node: Node): Node {
  while (node.parent) node = node.parent;
  return node;
}

/** The top of the larger model that a mesh is part of, if it is. */
export const modelOf = (mesh: AbstractMesh): Node | null => asModelMember(mesh) && rootOf(mesh);

/** Measures on screen the model that a mesh is part of: everything shown under its topmost ancestor. */
export class ModelSize {
  private readonly measures = new WeakMap<Node, Measure>();
  private readonly part = new Placement();
  /** The least and greatest x, then y. */
  private readonly bounds = new Float64Array(4);
  private count = 0;
  private first: AbstractMesh | null = null;

  constructor(private readonly view: View) {}

  /** Its `size` is the model's in CSS pixels, or any size from `enough` up. */
  measure(mesh: AbstractMesh, enough: number): Readonly<Measure> {
    const root = rootOf(mesh);
    let measure = this.measures.get(root);
    if (!measure) this.measures.set(root, (measure = { stamp: 0, size: 0, isWhole: false }));
    if (measure.stamp !== this.view.stamp || (!measure.isWhole && measure.size < enough)) {
      const { bounds } = this;
      bounds[0] = bounds[2] = Infinity;
      bounds[1] = bounds[3] = -Infinity;
      measure.stamp = this.view.stamp;
      this.count = 0;
      measure.isWhole = this.include(root, enough);
      measure.size = this.size;
      this.first = null;
    }
    return measure;
  }

  private get size(): number {
    const { bounds } = this;
    return Math.max(bounds[1] - bounds[0], bounds[3] - bounds[2]);
  }

  /** Stops, and returns false, once the model is large enough: a whole level under one root costs a few meshes. */
  private include(node: Node, enough: number): boolean {
    const mesh = node as AbstractMesh;
    const children = childrenOf(node);
    const isShown = mesh.subMeshes?.length > 0 && mesh.isVisible;
    // Most nodes are bones with one child or none, and to ask each whether it is enabled would cost more than to go on.
    if ((isShown || (children && children.length > 1)) && !node.isEnabled()) return true;
    if (isShown) {
      // A loaded model is often one mesh under a root, and then has no need to be measured.
      if (++this.count === 1) this.first = mesh;
      else if (this.count === 2) this.extend(this.first!);
      if (this.count > 1) this.extend(mesh);
      if (!(this.size < enough)) return false;
    }
    for (let i = 0; children && i < children.length; i++) if (!this.include(children[i], enough)) return false;
    return true;
  }

  private extend(mesh: AbstractMesh): void {
    const { view, part, bounds } = this;
    part.setFromMesh(view, mesh);
    const scale = view.scaleAt(part.depth);
    for (let axis = 0; axis < 2; axis++) {
      bounds[2 * axis] = Math.min(bounds[2 * axis], (part.centreAlong(axis) - part.radius) * scale);
      bounds[2 * axis + 1] = Math.max(bounds[2 * axis + 1], (part.centreAlong(axis) + part.radius) * scale);
    }
  }
}

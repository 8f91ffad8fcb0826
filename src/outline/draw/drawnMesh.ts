import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { indexOfSubMesh } from "../../engine/meshInternals.js";
import type { Lines, MeshLines } from "../lines.js";
import { FOGGED, TWO_SIDED } from "../shaders/layout.js";
import { type ShaderTraits, traitsOf } from "../shaders/traits.js";
import type { Part } from "../store/part.js";
import type { Shape } from "../store/shape.js";
import type { StoredHull } from "../store/storedHull.js";
import { poseBox, readBox } from "./placement.js";
import { CUT_OR_FOGGED, LOG_DEPTH, SURFACE, SURFACE_ALPHA, THIN } from "./variant.js";
import type { Table } from "./table.js";
import { ThinSummary } from "./thinInstances.js";
import { hasClipPlane, isStencilled, type View } from "./view.js";

/** What all the instances of one submesh's draw have in common. One object is filled in again for each draw. */
export class DrawnMesh {
  entry!: MeshLines;
  mesh!: Mesh;
  subMesh!: SubMesh;
  material!: Material;
  effect!: Effect;
  traits!: ShaderTraits;
  thin: ThinSummary | null = null;
  clipper: Material | null = null;
  isBlended = false;
  alpha = 1;
  flags = 0;
  variant = 0;
  instanceCount = 1;

  // Set by `chooseHull`.
  part: Part | null = null;
  /** The centre and half-sizes of the mesh's box. */
  box!: Float64Array;
  stored!: StoredHull;
  /** Whether the hull's back faces would show through a part of its surface that leaves no depth. */
  hasWindow = false;
  patch = 0;
  bones = 0;
  morphs = 0;
  morphCount = 0;
  private chosen = -1;
  private readonly posedBox = new Float64Array(6);

  constructor(
    private readonly lines: Lines,
    private readonly table: Table,
    private readonly view: View,
  ) {}

  set(entry: MeshLines, subMesh: SubMesh, material: Material, effect: Effect): void {
    const mesh = (this.mesh = entry.mesh as Mesh);
    if (effect !== this.effect) this.traits = traitsOf(effect);
    const { traits } = this;
    this.entry = entry;
    this.subMesh = subMesh;
    this.material = material;
    this.effect = effect;
    this.chosen = -1;
    this.thin = mesh.hasThinInstances ? (entry.thin ??= new ThinSummary()).update(mesh) : null;
    this.clipper = hasClipPlane(material) || isStencilled(material) ? material : null;
    this.isBlended = material.needAlphaBlendingForMesh(mesh);
    const readsAlpha = this.isBlended && traits.hasAlphaMap;
    this.alpha = this.isBlended && !readsAlpha ? material.alpha * mesh.visibility : 1;
    this.flags =
      (material.backFaceCulling ? 0 : TWO_SIDED) |
      (this.view.isFogged && mesh.applyFog && material.fogEnabled ? FOGGED : 0);
    this.variant =
      (traits.hasLogDepth ? LOG_DEPTH : 0) |
      (this.thin ? THIN : 0) |
      (this.view.isFogged || this.view.isClipped || this.clipper ? CUT_OR_FOGGED : 0) |
      (readsAlpha ? SURFACE | SURFACE_ALPHA : traits.hasHoles ? SURFACE : 0);
  }

  /** Lets go of the last mesh, which may be disposed before another is drawn. */
  clear(): void {
    this.mesh = this.subMesh = this.material = this.entry = this.stored = this.part = this.thin = this.clipper = null!;
  }

  /** Finds the hull for a line of this mesh, and on the batched path writes its pose. False if it has none. */
  chooseHull(ownNormals: boolean, isDerived: boolean): boolean {
    const choice = Number(ownNormals) + 2 * Number(isDerived);
    if (choice === this.chosen) return !!this.part?.own;
    this.chosen = choice;
    const { lines, mesh, traits } = this;
    const part = (this.part = lines.partOf(this.entry, indexOfSubMesh(this.subMesh), this.material, ownNormals));
    if (!part?.own) return false;

    // A material's shader cannot morph the vertices of a neighbour, whose targets it does not have.
    const joint = part.mayJoin && !(isDerived && traits.isMorphed) ? lines.seams.jointOf(part.shape) : null;
    const isJoined = !!joint && joint.holds(this.view.stamp);
    this.stored = isJoined ? joint.stored : part.own;
    this.patch = part.index + (isJoined ? part.shape.firstPatch : 0);
    this.stored.follow();
    this.hasWindow = !this.isBlended && (joint ? !isJoined || joint.hasWindow : part.shape.hasWindow(this.view.stamp));
    const bones = traits.isSkinned && mesh.skeleton?.getTransformMatrices(mesh);
    if (bones && !this.thin) this.box = poseBox(this.stored, bones, this.posedBox);
    else this.box = this.thin || traits.isMorphed ? readBox(mesh, this.posedBox) : this.stored.box;

    this.bones = this.morphCount = 0;
    if (isDerived) return true;
    if (bones) this.bones = this.table.bones(bones);
    if (traits.isMorphed && mesh.morphTargetManager) this.writeMorphs(part.shape);
    return true;
  }

  private writeMorphs({ recipes, own }: Shape): void {
    const { table, stored } = this;
    const manager = this.mesh.morphTargetManager!;
    this.morphs = table.append(0);
    for (let i = 0; i < manager.numTargets; i++) {
      const target = manager.getTarget(i);
      if (target.getPositions() !== recipes[0].morphs[i]) own!.outdate();
      if (target.influence === 0) continue;
      table.write(table.append(1), stored.data.morph(i).address, target.influence, 0, 0);
      this.morphCount++;
    }
  }
}

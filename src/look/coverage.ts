import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { isDefaultMaterial, masterOf } from "../engine/sceneGraph.js";
import { Layer } from "./layer.js";
import { partsOf, sourceOf } from "./meshes.js";
import type { LookValues } from "./parameters.js";
import { lineLayers, madeByLooks, materialLayers, shadingLayers } from "./settings.js";
import { needsStandIn, StandIns } from "./standIns.js";

/**
 * What a look does for one mesh.
 * - `whole`: a line, and shading on its materials.
 * - `line`: a line alone, for a mesh that is reached through a material target.
 * - `excluded`: neither, not even a line that it would inherit.
 */
export type Role = "whole" | "line" | "excluded" | "none";

let lastRank = 0;

/** Everything that one look has laid over meshes and materials, and the means to take it back. */
export class Coverage {
  private readonly rank = ++lastRank;
  private readonly standIns = new StandIns();
  private readonly releases = new Map<AbstractMesh | Material, (() => void)[]>();
  private readonly shading = new Layer(shadingLayers, this.rank, () => ({
    isEnabled: true,
    options: this.values.shading,
  }));
  private readonly lines = new Layer(lineLayers, this.rank, () => this.values.outline);
  // Under every other layer: to exclude a mesh is to leave it as the user and other looks have it.
  private readonly exclusions = new Layer(lineLayers, 0, (_, base) => base ?? false);
  private readonly materials = new Layer(materialLayers, this.rank, (mesh, base) =>
    base && !isDefaultMaterial(base) ? base : (this.standIns.for(mesh.getScene()) ?? base),
  );

  constructor(private values: LookValues) {
    this.show(values);
  }

  get shadedMaterials(): Material[] {
    return this.shading.subjects;
  }

  get subjects(): (AbstractMesh | Material)[] {
    return [...this.releases.keys()];
  }

  show(values: LookValues): void {
    const before = this.values;
    this.values = values;
    madeByLooks.add(values.shading);
    if (values.outline) madeByLooks.add(values.outline);
    if (values.shading !== before.shading) this.shading.refresh();
    if (values.outline !== before.outline) this.lines.refresh();
  }

  coverMaterial(material: Material): void {
    this.replace(material, this.shade(material));
  }

  coverMesh(mesh: AbstractMesh, role: Role): void {
    const releases: (() => void)[] = [];
    const source = sourceOf(mesh);
    // A level of detail takes its master's line, whoever set that.
    const isLevel = !!masterOf(mesh);
    if (role === "excluded") {
      if (isLevel || source !== mesh) releases.push(this.exclusions.hold(mesh));
    } else if (role !== "none" && !isLevel) {
      releases.push(this.lines.hold(mesh));
    }
    if (role === "whole") {
      if (needsStandIn(source)) {
        releases.push(this.materials.hold(source));
        // Already held, the mesh may since have lost its stand-in.
        materialLayers.show(source);
      }
      releases.push(...this.shade(source.material));
    }
    this.replace(mesh, releases);
  }

  uncover(subject: AbstractMesh | Material): void {
    this.replace(subject, []);
  }

  dispose(): void {
    for (const subject of this.releases.keys()) this.uncover(subject);
    this.standIns.dispose();
  }

  private shade(material: Material | null): (() => void)[] {
    return partsOf(material).map((part) => this.shading.hold(part));
  }

  // The new holds are taken before the old ones go, so that what stays covered never flickers or recompiles.
  private replace(subject: AbstractMesh | Material, releases: (() => void)[]): void {
    const old = this.releases.get(subject) ?? [];
    if (releases.length > 0) this.releases.set(subject, releases);
    else this.releases.delete(subject);
    for (const release of old) release();
  }
}

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { isDefaultMaterial, masterOf, sourceOf } from "../engine/sceneGraph.js";
import { originOf } from "../options/group.js";
import { shadingParameters } from "../shading/parameters.js";
import { toonPluginOf } from "../shading/toonMaterialPlugin.js";
import { Layer } from "./layer.js";
import { partsOf } from "./meshes.js";
import { type LookValues, readLook, type ToonOptions } from "./parameters.js";
import { basesUnder, type Line, lineLayers, makers, materialLayers, type Shading, shadingLayers } from "./settings.js";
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
  private readonly maker = { isLive: true };
  private readonly shading: Layer<Material, Shading> = new Layer(shadingLayers, this.rank, (material, base) =>
    this.shadingOver(base, this.shading.edits.get(material)),
  );
  private readonly lines: Layer<AbstractMesh, Line> = new Layer(lineLayers, this.rank, (mesh) =>
    this.lines.edits.has(mesh) ? this.lines.edits.get(mesh) : this.values.outline,
  );
  // Under every other layer: to exclude a mesh is to leave it as the user and other looks have it.
  private readonly exclusions = new Layer(lineLayers, 0, (_, base) => base ?? false);
  private readonly materials = new Layer(materialLayers, this.rank, (mesh, base) =>
    base && !isDefaultMaterial(base) ? base : (this.standIns.for(mesh.getScene()) ?? base),
  );

  constructor(public values: LookValues) {
    this.claim(values);
  }

  get shadedMaterials(): Material[] {
    return this.shading.subjects;
  }

  get subjects(): (AbstractMesh | Material)[] {
    return [...this.releases.keys()];
  }

  /** Shows `values`, which `options` have just made. The same options merge over what the user has edited. */
  show(values: LookValues, options: ToonOptions): void {
    const before = this.values;
    this.values = this.claim(values);
    const mergedOver = (edit: Partial<LookValues>): LookValues | null => {
      try {
        return this.claim(readLook(options, { ...before, ...edit }), edit);
      } catch {
        // The options are sound, so they break a rule between fields only together with the edit, which gives way.
        return null;
      }
    };
    const startsAgain = options.preset !== undefined;
    this.shading.refresh((edit) => {
      const merged = startsAgain ? null : mergedOver({ ...edit.options, shading: edit.options });
      return merged && { ...edit, options: merged.shading };
    });
    if (!startsAgain && options.outline === undefined) return;
    this.lines.refresh((outline) => {
      if (startsAgain) return null;
      return outline ? mergedOver({ outline })?.outline || null : outline;
    });
  }

  coverMaterial(material: Material): void {
    this.replace(material, this.shade(material));
  }

  coverMesh(mesh: AbstractMesh, role: Role, original?: AbstractMesh): void {
    const releases: (() => void)[] = [];
    const source = sourceOf(mesh);
    const parts = partsOf(source.material);
    if (parts.length > 0 && parts.every((part) => this.keeps(part))) return this.uncover(mesh);
    // A level of detail takes its master's line, whoever set that.
    const isLevel = !!masterOf(mesh);
    if (role === "excluded") {
      if (isLevel || source !== mesh) releases.push(this.exclusions.hold(mesh, original));
    } else if (role !== "none" && !isLevel) {
      releases.push(this.lines.hold(mesh, original));
    }
    if (role === "whole") {
      if (needsStandIn(source)) {
        releases.push(this.materials.hold(source, original));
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
    this.maker.isLive = false;
  }

  // Marks what is new in the values as this look's. What they took over from an edit stays the user's.
  private claim(values: LookValues, edit: Partial<LookValues> = {}): LookValues {
    for (const name of ["shading", "outline"] as const) {
      if (values[name] && values[name] !== edit[name]) makers.set(values[name], this.maker);
    }
    return values;
  }

  private shadingOver(base: Shading, edit?: Shading): Shading {
    const { shading } = this.values;
    if (!base.options) return edit ?? { isEnabled: true, options: shading };
    // Options of the material's own, so that they can stand for its base.
    const options = edit?.options ?? shadingParameters.read({ ...shading }, "");
    if (!edit) makers.set(options, this.maker);
    basesUnder.set(originOf(options), base);
    return edit ?? { isEnabled: true, options };
  }

  private shade(material: Material | null): (() => void)[] {
    return partsOf(material).flatMap((part) => (this.keeps(part) ? [] : this.shading.hold(part)));
  }

  private keeps(material: Material): boolean {
    return !this.values.replaceAuthored && !!toonPluginOf(material)?.isAuthored;
  }

  // The new holds are taken before the old ones go, so that what stays covered never flickers or recompiles.
  private replace(subject: AbstractMesh | Material, releases: (() => void)[]): void {
    const old = this.releases.get(subject) ?? [];
    if (releases.length > 0) this.releases.set(subject, releases);
    else this.releases.delete(subject);
    for (const release of old) release();
  }
}

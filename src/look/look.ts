import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { masterOf } from "../engine/sceneGraph.js";
import { defineLiveOptions, type LiveOptions } from "../options/live.js";
import { shadingParameters, type ShadingOptions } from "../shading/parameters.js";
import { Coverage, type Role } from "./coverage.js";
import { sourceOf } from "./meshes.js";
import {
  type LookFile,
  lookParameters,
  type LookValues,
  parseLook,
  readLook,
  saveLook,
  type ToonOptions,
} from "./parameters.js";
import { SceneWatcher } from "./sceneWatcher.js";
import { whySkipped } from "./settings.js";
import { Targets, type ToonTarget } from "./targets.js";

/** A material that a look could not shade. Its meshes still get ink. */
export interface SkippedMaterial {
  readonly material: Material;
  readonly reason: string;
}

// The option properties are defined from the declarations, in the class's static block.
const Base = class {} as new () => LiveOptions<Pick<ToonOptions, keyof ShadingOptions | "outline">, LookValues>;

/**
 * Toon shading and ink over some targets, as one layer that can be changed and taken off. Made by `applyToon`.
 * Each shading option, and `outline`, is also a live property: `look.bands = 3`.
 */
export class Look extends Base {
  static {
    const fields = { ...shadingParameters.fields, outline: lookParameters.fields.outline };
    // An animation may outlive the look, and must not throw in the render loop.
    defineLiveOptions(
      this.prototype,
      fields,
      (look) => look.values,
      (look, options) => look.disposed || look.set(options),
    );
  }

  private readonly coverage: Coverage;
  private readonly watches = new Map<Scene, { watcher: SceneWatcher; stop: () => void }>();
  private readonly observers = new Map<Scene | Node | Material, IObserver[]>();
  private readonly covered = new Map<AbstractMesh, { role: Role; cloning: IObserver }>();
  private disposed = false;

  /** @internal */
  constructor(
    private readonly targets: Targets,
    private values: LookValues,
  ) {
    super();
    // The user's predicate runs before anything changes, in case it throws.
    const roles = this.rolesUnder(values);
    this.coverage = new Coverage(values);
    for (const [scene, followsWholeScene] of targets.homes) {
      const watcher = SceneWatcher.for(scene);
      this.watches.set(scene, { watcher, stop: watcher.listen(this.review, followsWholeScene) });
      // First in line, while the scene's outline renderer still lives.
      this.keep(
        scene,
        scene.onDisposeObservable.add(() => this.leave(scene), undefined, true),
      );
    }
    for (const owner of targets.owners) this.lastUntilDisposed(owner);
    for (const material of targets.materials) this.coverage.coverMaterial(material);
    for (const [mesh, role] of roles) this.cover(mesh, role);
  }

  /** The materials that take no plugin, each with the reason. Their meshes still get ink. */
  get skipped(): SkippedMaterial[] {
    this.catchUp();
    return this.coverage.shadedMaterials.flatMap((material) => {
      const reason = whySkipped(material);
      return reason ? { material, reason } : [];
    });
  }

  /** True after `dispose`, and once the last target has been disposed. */
  get isDisposed(): boolean {
    return this.disposed;
  }

  /** Merges options over the current ones, nested objects too. A `preset` starts again from that preset. */
  set(options: ToonOptions | string): void {
    if (this.disposed) throw new Error("babylon-toon: This look has been disposed. Call applyToon for a new one.");
    const parsed = parseLook(options);
    const values = readLook(parsed, this.values);
    this.catchUp();
    const coversSame = values.exclude === this.values.exclude && values.replaceAuthored === this.values.replaceAuthored;
    const roles = coversSame ? [] : this.rolesUnder(values);
    this.values = values;
    this.coverage.show(values, parsed);
    if (!coversSame) for (const material of this.targets.materials) this.coverage.coverMaterial(material);
    for (const [mesh, role] of roles) this.cover(mesh, role);
  }

  /** The look file that `JSON.stringify(look)` writes and `applyToon` takes back. It leaves `exclude` out. */
  toJSON(): LookFile {
    return saveLook(this.values);
  }

  /** Takes the look off, leaving what other looks and the user's own settings give. */
  dispose(): void {
    // A clone made since the last frame carries the look too.
    this.catchUp();
    this.release();
  }

  private catchUp(): void {
    for (const { watcher } of this.watches.values()) watcher.flush();
  }

  private rolesUnder(values: LookValues): Map<AbstractMesh, Role> {
    const roles = new Map<AbstractMesh, Role>();
    for (const mesh of this.targets.meshes) roles.set(mesh, this.roleOf(mesh, false, values));
    for (const [scene, followsWholeScene] of this.targets.homes) {
      if (!followsWholeScene) continue;
      for (const mesh of scene.meshes) if (!roles.has(mesh)) roles.set(mesh, this.roleOf(mesh, true, values));
    }
    return roles;
  }

  private roleOf(mesh: AbstractMesh, isInScene: boolean, { exclude }: LookValues): Role {
    const { targets } = this;
    if (mesh.isDisposed()) return "none";
    const isWhole = targets.meshes.has(mesh) || (isInScene && targets.hasSceneOf(mesh));
    if (!isWhole && !(isInScene && targets.hasMaterialOf(mesh))) return "none";
    const master = masterOf(mesh);
    if (master && exclude?.(master)) return "none";
    if (exclude?.(mesh)) return "excluded";
    return isWhole ? "whole" : "line";
  }

  private readonly review = (mesh: AbstractMesh): void => {
    if (mesh.isDisposed() && this.targets.meshes.delete(mesh)) this.observers.delete(mesh);
    const { watcher } = this.watches.get(mesh.getScene())!;
    // A MultiMaterial target may have new parts.
    const { material } = mesh;
    if (material && this.targets.materials.has(material)) this.coverage.coverMaterial(material);
    this.cover(mesh, this.roleOf(mesh, watcher.isInScene(mesh), this.values));
  };

  private cover(mesh: AbstractMesh, role: Role, original?: AbstractMesh): void {
    this.coverage.coverMesh(mesh, role, original);
    const known = this.covered.get(mesh)?.cloning;
    if (role === "none") {
      known?.remove(true);
      this.covered.delete(mesh);
      return;
    }
    const cloning = known ?? mesh.onClonedObservable.add((clone) => this.adopt(clone as AbstractMesh, mesh));
    this.covered.set(mesh, { role, cloning });
    const { watcher } = this.watches.get(mesh.getScene())!;
    watcher.watch(mesh);
    watcher.watch(sourceOf(mesh));
  }

  // A clone starts with its original's material and line, so it starts in its role. It gets its own at the next frame.
  private adopt(clone: AbstractMesh, original: AbstractMesh): void {
    const watch = this.watches.get(clone.getScene());
    const role = this.covered.get(original)?.role;
    if (!watch || !role) return;
    if (this.targets.meshes.has(original)) {
      this.targets.meshes.add(clone);
      this.targets.owners.add(clone);
      this.lastUntilDisposed(clone);
    }
    this.cover(clone, role, original);
    watch.watcher.touch(clone);
  }

  private lastUntilDisposed(owner: Scene | Node | Material): void {
    this.keep(
      owner,
      (owner as Node).onDisposeObservable.add(() => this.forget(owner)),
    );
  }

  private keep(observed: Scene | Node | Material, observer: IObserver): void {
    this.observers.set(observed, [...(this.observers.get(observed) ?? []), observer]);
  }

  private forget(owner: Scene | Node | Material): void {
    const { owners, materials } = this.targets;
    owners.delete(owner);
    this.observers.delete(owner);
    if (materials.delete(owner as Material)) this.coverage.uncover(owner as Material);
    if (owners.size === 0) this.release();
  }

  private leave(scene: Scene): void {
    this.targets.dropScene(scene);
    if (this.targets.owners.size === 0) return this.release();
    for (const mesh of this.covered.keys()) if (mesh.getScene() === scene) this.cover(mesh, "none");
    for (const subject of this.coverage.subjects) if (subject.getScene() === scene) this.coverage.uncover(subject);
    this.watches.get(scene)!.stop();
    this.watches.delete(scene);
  }

  private release(): void {
    if (this.disposed) return;
    this.disposed = true;
    for (const { stop } of this.watches.values()) stop();
    this.watches.clear();
    // Deferred, since one of these observables may be the caller.
    for (const observer of [...this.observers.values()].flat()) observer.remove(true);
    this.observers.clear();
    for (const mesh of this.covered.keys()) this.cover(mesh, "none");
    this.coverage.dispose();
    for (const scene of this.targets.homes.keys()) this.targets.dropScene(scene);
  }
}

/**
 * Gives the target toon shading and ink outlines.
 * @param target A scene, an asset container, a node with its descendants, a material, or an array of them.
 * @param options Options, or the text of a look file. Bad ones throw, and nothing changes.
 */
export function applyToon(target: ToonTarget, options: ToonOptions | string = {}): Look {
  return new Look(new Targets(target), readLook(parseLook(options)));
}

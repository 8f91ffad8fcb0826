import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { masterOf, sourceOf } from "../engine/sceneGraph.js";
import { Coverage, type Role } from "./coverage.js";
import type { LookValues, ToonOptions } from "./parameters.js";
import { SceneWatcher } from "./sceneWatcher.js";
import type { Targets } from "./targets.js";

/** Keeps a look's coverage on its targets as meshes come, go, change and are cloned, until the last target has gone. */
export class Follower {
  isReleased = false;
  readonly coverage: Coverage;
  private readonly watches = new Map<Scene, { watcher: SceneWatcher; stop: () => void }>();
  private readonly observers = new Map<Scene | Node | Material, IObserver[]>();
  private readonly covered = new Map<AbstractMesh, { role: Role; cloning: IObserver }>();

  constructor(
    private readonly targets: Targets,
    values: LookValues,
  ) {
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

  /** Shows `values`, which `options` have just made. */
  show(values: LookValues, options: ToonOptions): void {
    this.catchUp();
    const { exclude, replaceAuthored } = this.coverage.values;
    const coversSame = values.exclude === exclude && values.replaceAuthored === replaceAuthored;
    const roles = coversSame ? [] : this.rolesUnder(values);
    this.coverage.show(values, options);
    if (!coversSame) for (const material of this.targets.materials) this.coverage.coverMaterial(material);
    for (const [mesh, role] of roles) this.cover(mesh, role);
  }

  /** Takes in what has changed since the last frame. */
  catchUp(): void {
    for (const { watcher } of this.watches.values()) watcher.flush();
  }

  release(): void {
    if (this.isReleased) return;
    this.isReleased = true;
    for (const { stop } of this.watches.values()) stop();
    this.watches.clear();
    // Deferred, since one of these observables may be the caller.
    for (const observer of [...this.observers.values()].flat()) observer.remove(true);
    this.observers.clear();
    for (const mesh of this.covered.keys()) this.cover(mesh, "none");
    this.coverage.dispose();
    for (const scene of this.targets.homes.keys()) this.targets.dropScene(scene);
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
    this.cover(mesh, this.roleOf(mesh, watcher.isInScene(mesh), this.coverage.values));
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
}

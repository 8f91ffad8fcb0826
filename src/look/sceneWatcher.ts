import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { beforeEachSave } from "../engine/savingInternals.js";

type Listener = (mesh: AbstractMesh) => void;

const watchers = new WeakMap<Scene, SceneWatcher>();
let hearsSaves = false;

/**
 * Tells a scene's looks which meshes have come, gone or changed material. It reports just before drawing, when a new
 * mesh has its name, its material and its place. A frame in which nothing changed visits no mesh.
 */
export class SceneWatcher {
  private readonly listeners = new Set<Listener>();
  private readonly changed = new Set<AbstractMesh>();
  private readonly meshObservers = new Map<AbstractMesh, IObserver[]>();
  private readonly sceneObservers: IObserver[];
  private readonly knownParts = new WeakMap<MultiMaterial, (Material | null)[]>();
  /** The meshes of the scene, once a look has asked to follow them all. */
  private members: Set<AbstractMesh> | null = null;
  /** The length that `scene.meshes` has with no newcomers. It can list a mesh twice. */
  private expectedCount = 0;

  static for(scene: Scene): SceneWatcher {
    // A mesh may be saved before its first frame.
    if (!hearsSaves) beforeEachSave((saved) => watchers.get(saved)?.flush());
    hearsSaves = true;
    if (!watchers.has(scene)) watchers.set(scene, new SceneWatcher(scene));
    return watchers.get(scene)!;
  }

  private constructor(private readonly scene: Scene) {
    this.sceneObservers = [
      // Follows every onBeforeRender observer, where applications make their meshes.
      scene.onBeforeRenderTargetsRenderObservable.add(() => this.flush()),
      scene.onMeshRemovedObservable.add((mesh) => this.onRemoved(mesh)),
    ];
    scene.addIsReadyCheck(this);
  }

  /** Reports changes until the returned function is called. */
  listen(listener: Listener, followsWholeScene: boolean): () => void {
    if (followsWholeScene && !this.members) {
      this.members = new Set(this.scene.meshes);
      this.expectedCount = this.scene.meshes.length;
      for (const mesh of this.members) this.watch(mesh);
    }
    this.listeners.add(listener);
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size === 0) this.dispose();
    };
  }

  isInScene(mesh: AbstractMesh): boolean {
    return !!this.members?.has(mesh);
  }

  /** Follows the mesh until it leaves the scene. */
  watch(mesh: AbstractMesh): void {
    if (this.meshObservers.has(mesh)) return;
    const observers: IObserver[] = [mesh.onMaterialChangedObservable.add(this.touch)];
    // Nothing announces geometry that comes late, except the first draw.
    if (mesh.getTotalVertices() === 0 && "onBeforeRenderObservable" in mesh) {
      observers.push((mesh as Mesh).onBeforeRenderObservable.addOnce(this.reportNow));
    }
    this.meshObservers.set(mesh, observers);
  }

  /** Reports what has changed. Returns whether anything had. */
  flush(): boolean {
    this.findNewMeshes();
    this.findEditedMultiMaterials();
    if (this.changed.size === 0) return false;
    for (const mesh of this.changed) {
      this.changed.delete(mesh);
      for (const listener of this.listeners) listener(mesh);
    }
    return true;
  }

  /** Makes `scene.whenReadyAsync()` wait for the shaders of what has just been covered. */
  isReady(): boolean {
    return !this.flush();
  }

  /** Reports the mesh and its instances at the next flush. */
  readonly touch = (mesh: AbstractMesh): void => {
    this.changed.add(mesh);
    for (const instance of (mesh as Mesh).instances ?? []) this.changed.add(instance);
  };

  private readonly reportNow = (mesh: AbstractMesh): void => {
    this.touch(mesh);
    this.flush();
  };

  private onRemoved(mesh: AbstractMesh): void {
    if (this.members?.delete(mesh)) this.expectedCount--;
    if (!this.meshObservers.has(mesh)) return;
    // A look that still covers the mesh watches it again when it gets the report.
    this.unwatch(mesh);
    this.touch(mesh);
  }

  // Babylon's onNewMeshAddedObservable waits for a timer, and so can come after the mesh's first frame.
  private findNewMeshes(): void {
    const { members } = this;
    if (!members) return;
    const { meshes } = this.scene;
    for (let i = meshes.length - 1; i >= 0 && this.expectedCount !== meshes.length; i--) {
      const mesh = meshes[i];
      if (members.has(mesh)) continue;
      members.add(mesh);
      this.expectedCount++;
      this.watch(mesh);
      this.changed.add(mesh);
    }
    this.expectedCount = meshes.length;
  }

  // A MultiMaterial has no event for a swapped part.
  private findEditedMultiMaterials(): void {
    const { multiMaterials } = this.scene;
    for (let i = 0; i < multiMaterials.length; i++) {
      const multi = multiMaterials[i];
      if (isSameList(multi.subMaterials, this.knownParts.get(multi))) continue;
      this.knownParts.set(multi, [...multi.subMaterials]);
      multi.getBindedMeshes().forEach(this.touch);
    }
  }

  private unwatch(mesh: AbstractMesh): void {
    for (const observer of this.meshObservers.get(mesh)!) observer.remove(true);
    this.meshObservers.delete(mesh);
  }

  private dispose(): void {
    for (const mesh of this.meshObservers.keys()) this.unwatch(mesh);
    for (const observer of this.sceneObservers) observer.remove(true);
    this.scene.removeIsReadyCheck(this);
    watchers.delete(this.scene);
  }
}

function isSameList<T>(list: readonly T[], other?: readonly T[]): boolean {
  if (list.length !== other?.length) return false;
  for (let i = 0; i < list.length; i++) if (list[i] !== other[i]) return false;
  return true;
}

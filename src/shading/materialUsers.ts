import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import { redoDefines } from "../engine/pluginInternals.js";

/** A mirrored instance is drawn alone and has defines of its own, though Babylon names its source when it asks for them. */
export const withInstances = (mesh: AbstractMesh): AbstractMesh[] => [mesh, ...((mesh as Mesh).instances ?? [])];

/** The living meshes for which a material has made a shader, in the scene or out of it. */
export class MaterialUsers {
  private readonly meshes = new Map<AbstractMesh, IObserver>();

  add(mesh: AbstractMesh): void {
    if (this.meshes.has(mesh)) return;
    const forget = mesh.onDisposeObservable.addOnce(() => this.meshes.delete(mesh));
    this.meshes.set(mesh, forget);
  }

  /** Makes each ask for its shader again. */
  redoDefines(): void {
    for (const mesh of this.meshes.keys()) withInstances(mesh).forEach(redoDefines);
  }

  clear(): void {
    for (const observer of this.meshes.values()) observer.remove();
    this.meshes.clear();
  }
}

import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { indexOfSubMesh } from "../engine/meshInternals.js";
import { levelsOf, sourceOf } from "../engine/sceneGraph.js";
import { InkStep } from "./draw/inkStep.js";
import { Lines } from "./lines.js";
import { type OutlineOptions, outlineParameters, type OutlineValues } from "./parameters.js";
import { registerOutlines } from "./register.js";
import { HullStore } from "./store/hullStore.js";
import { type Style, styleOf } from "./style.js";

const renderers = new WeakMap<Scene, OutlineRenderer>();

/** Draws ink lines round meshes of any material, as a step of each rendering group. */
export class OutlineRenderer {
  private readonly store: HullStore;
  private readonly lines: Lines;
  private readonly step: InkStep;
  private readonly disposal: IObserver;

  private constructor(readonly scene: Scene) {
    registerOutlines(OutlineRenderer);
    const engine = scene.getEngine();
    this.store = new HullStore(engine);
    this.lines = new Lines(this.store);
    this.step = new InkStep(scene, this.lines, this.store);
    this.disposal = scene.onDisposeObservable.add(() => this.dispose());
  }

  /** The scene's renderer, which is made on first use. */
  static for(scene: Scene): OutlineRenderer {
    if (!scene?.onNewMeshAddedObservable) throw new Error("babylon-toon: OutlineRenderer.for takes a Scene.");
    if (scene.isDisposed) throw new Error("babylon-toon: The scene has been disposed.");
    let renderer = renderers.get(scene);
    if (!renderer) renderers.set(scene, (renderer = new OutlineRenderer(scene)));
    return renderer;
  }

  /** @internal A mesh's own line, then those of its submeshes. */
  static linesOf(mesh: AbstractMesh): (OutlineValues | false | undefined)[] {
    const entry = renderers.get(mesh.getScene())?.lines.find(mesh);
    return entry?.all.map((line) => line && line.values) ?? [];
  }

  /** Switches all of the scene's lines off and on, and keeps their hulls. */
  get isEnabled(): boolean {
    return this.step.isEnabled;
  }

  set isEnabled(isEnabled: boolean) {
    if (renderers.get(this.scene) === this) this.step.isEnabled = isEnabled;
  }

  /** The bytes of hull data on the GPU. */
  get hullBytes(): number {
    return this.store.heap.bytes;
  }

  /**
   * Gives a mesh or an instance a line, in place of any that it had. Its instances and levels of detail take the
   * same line unless they have their own; `false` gives one of those none.
   */
  addMesh(mesh: AbstractMesh, options: OutlineOptions | false = {}): void {
    const line = this.check(mesh, options);
    this.lines.entryOf(mesh).whole = line;
    this.changed(mesh);
  }

  /** Gives one submesh a line of its own, or with `false` none, whatever the rest of its mesh has. */
  addSubMesh(subMesh: SubMesh, options: OutlineOptions | false = {}): void {
    const mesh = subMesh.getMesh();
    const line = this.check(mesh, options);
    (this.lines.entryOf(mesh).bySubMesh ??= [])[indexOfSubMesh(subMesh)] = line;
    this.changed(mesh);
  }

  /** @internal Takes back what `linesOf` gave. A mesh that loads late has no submeshes yet to add. */
  setLines(mesh: AbstractMesh, lines: (OutlineValues | false | undefined)[]): void {
    const [whole, ...rest] = lines.map((line) => line && styleOf(line));
    Object.assign(this.lines.entryOf(mesh), { whole, bySubMesh: rest.length > 0 ? rest : null });
    this.changed(mesh);
  }

  /** Undoes `addMesh`. Submeshes that were added alone keep their lines. */
  removeMesh(mesh: AbstractMesh): void {
    const entry = this.lines.find(mesh);
    if (entry) entry.whole = undefined;
    this.changed(mesh);
  }

  /** Undoes `addSubMesh`. */
  removeSubMesh(subMesh: SubMesh): void {
    const lines = this.lines.find(subMesh.getMesh())?.bySubMesh;
    if (lines) lines[indexOfSubMesh(subMesh)] = undefined;
    this.changed(subMesh.getMesh());
  }

  /** Whether `addMesh` has given this very mesh a line. */
  hasMesh(mesh: AbstractMesh): boolean {
    return !!this.lines.find(mesh)?.whole;
  }

  /** What `addMesh` was last given for this very mesh, complete with defaults. */
  optionsOf(mesh: AbstractMesh): OutlineValues | false | undefined {
    const line = this.lines.find(mesh)?.whole;
    return line && line.values;
  }

  /** Builds a mesh's hull again, after its data was changed in a way that Babylon does not see. */
  refresh(mesh: AbstractMesh): void {
    const { geometry } = sourceOf(mesh);
    if (geometry) this.store.invalidate(geometry);
    const entry = this.lines.find(sourceOf(mesh));
    if (entry) this.lines.dropShapes(entry);
    this.changed(mesh);
  }

  /** Removes every line and frees what they used. Disposing the scene does this too. */
  dispose(): void {
    if (renderers.get(this.scene) !== this) return;
    renderers.delete(this.scene);
    this.disposal.remove(true);
    this.lines.dispose();
    this.step.dispose();
  }

  private check(mesh: AbstractMesh, options: OutlineOptions | false): Style | false {
    if (renderers.get(this.scene) !== this) throw new Error("babylon-toon: This OutlineRenderer has been disposed.");
    if (typeof mesh?.getBoundingInfo !== "function") throw new Error("babylon-toon: Only a mesh can have an outline.");
    if (mesh.isDisposed()) throw new Error(`babylon-toon: Mesh "${mesh.name}" has been disposed.`);
    if (mesh.getScene() !== this.scene) throw new Error(`babylon-toon: Mesh "${mesh.name}" belongs to another scene.`);
    return options !== false && styleOf(outlineParameters.read(options, ""));
  }

  private changed(mesh: AbstractMesh): void {
    const entry = this.lines.find(mesh);
    if (!entry) return;
    entry.dropRoutines();
    this.lines.noteChange(mesh);
    if (entry.whole || entry.bySubMesh?.some(Boolean)) {
      this.step.prepareLater(entry);
      return;
    }
    if (entry.whole === false || entry.bySubMesh?.includes(false)) this.lines.dropShapes(entry);
    else this.lines.forget(mesh);
    if (!mesh.isAnInstance) for (const level of levelsOf(mesh)) this.changed(level);
  }
}

import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import { sourceOf } from "../engine/sceneGraph.js";
import type { TextureSource } from "../options/texture.js";
import type { Routine } from "./draw/routine.js";
import type { ThinSummary } from "./draw/thinInstances.js";
import type { HullStore } from "./store/hullStore.js";
import type { Part } from "./store/part.js";
import { Seams } from "./store/seams.js";
import { Shape } from "./store/shape.js";
import type { Style } from "./style.js";

/** A style, `false` for no line, or `undefined` to take the line of the source mesh or the master. */
export type Line = Style | false | undefined;

/** What the renderer keeps for one mesh. */
export class MeshLines {
  whole: Line = undefined;
  bySubMesh: Line[] | null = null;
  /** The welded hull, and the one along the mesh's own normals. */
  readonly shapes: (Shape | null)[] = [null, null];
  /** The part that was drawn last, which for most meshes is the only one. */
  recent: Part | null = null;
  /** By submesh. */
  readonly routines: Routine[][] = [];
  thin: ThinSummary | null = null;
  /** By submesh: what `Lines.ofInstances` has found. */
  instanceLines: Map<number, Line> | null = null;
  observers: IObserver[] = [];

  constructor(readonly mesh: AbstractMesh) {}

  /** The line of the whole mesh, then that of each submesh. */
  get all(): Line[] {
    return [this.whole, ...(this.bySubMesh ?? [])];
  }

  get widthTextures(): TextureSource[] {
    return this.all.flatMap((line) => (line && line.values.widthMap && line.values.widthMap.texture) || []);
  }

  /** Has the next draw decide afresh how to ink the mesh. */
  dropRoutines(): void {
    for (const routine of this.routines.splice(0).flat()) routine.drop();
  }

  of(subMeshIndex: number): Line {
    return this.bySubMesh?.[subMeshIndex] ?? this.whole;
  }
}

/** Which mesh has which line, and the hulls that those lines hold on to. */
export class Lines {
  readonly seams: Seams;
  /** Set when a line may have gone, until its width map has been looked at. */
  hasChanged = false;
  /** How many instances have an entry. With none, a draw need not look each one up. */
  instanceCount = 0;
  private readonly byMesh = new Map<AbstractMesh, MeshLines>();

  constructor(private readonly store: HullStore) {
    this.seams = new Seams(store);
  }

  get size(): number {
    return this.byMesh.size;
  }

  get entries(): Iterable<MeshLines> {
    return this.byMesh.values();
  }

  find(mesh: AbstractMesh): MeshLines | undefined {
    return this.byMesh.get(mesh);
  }

  /** The mesh's entry, which lasts until the mesh is disposed or forgotten. */
  entryOf(mesh: AbstractMesh): MeshLines {
    let entry = this.byMesh.get(mesh);
    if (!entry) {
      this.byMesh.set(mesh, (entry = new MeshLines(mesh)));
      if (mesh.isAnInstance) this.instanceCount++;
      entry.observers = [
        mesh.onDisposeObservable.add(() => this.forget(mesh)),
        mesh.onClonedObservable.add((clone) => this.copy(mesh, clone as AbstractMesh)),
      ];
    }
    return entry;
  }

  /** The one line that a mesh's instances have of their own: `undefined` if none has any, `false` if they differ. */
  ofInstances(source: Mesh, index: number): Line {
    const found = (this.entryOf(source).instanceLines ??= new Map());
    if (!found.has(index)) {
      let shared: Line;
      for (const instance of source.instances) {
        const line: Line = this.find(instance)?.of(index) ?? shared;
        shared = shared === undefined || shared === line ? line : false;
      }
      found.set(index, shared);
    }
    return found.get(index);
  }

  /** To be called when a mesh's lines have been set. */
  noteChange(mesh: AbstractMesh): void {
    this.hasChanged = true;
    const source = this.find(sourceOf(mesh));
    if (source) source.instanceLines = null;
  }

  /** A submesh's hold on a hull that suits it as it is now, built if need be. Null for a mesh with no geometry. */
  partOf(entry: MeshLines, index: number, material: Material | null, ownNormals: boolean): Part | null {
    const mesh = entry.mesh as Mesh;
    const { recent, shapes } = entry;
    const slot = Number(ownNormals);
    const part = recent?.index === index && recent.ownNormals === ownNormals ? recent : shapes[slot]?.parts[index];
    if (part?.fits(mesh, material) && !part.own?.isStale) return (entry.recent = part);

    // Made before the old one is dropped, so that a hull which both use is not built twice.
    const shape = mesh.geometry && new Shape(this.store, mesh, mesh.geometry, ownNormals, () => entry.dropRoutines());
    this.drop(shapes[slot]);
    if (shape && !ownNormals) this.seams.add(shape);
    shapes[slot] = shape;
    return (entry.recent = shape?.parts[index] ?? null);
  }

  /** Frees a mesh's hulls. If a line still needs them, the next draw takes them again. */
  dropShapes(entry: MeshLines): void {
    entry.shapes.forEach((shape) => this.drop(shape));
    entry.shapes.fill(null);
    entry.recent = null;
    entry.thin?.dispose();
    entry.thin = null;
  }

  forget(mesh: AbstractMesh): void {
    const entry = this.byMesh.get(mesh);
    if (!entry) return;
    this.byMesh.delete(mesh);
    if (mesh.isAnInstance) this.instanceCount--;
    this.noteChange(mesh);
    this.dropShapes(entry);
    for (const observer of entry.observers) observer.remove(true);
  }

  dispose(): void {
    for (const mesh of this.byMesh.keys()) this.forget(mesh);
  }

  private copy(mesh: AbstractMesh, clone: AbstractMesh): void {
    const { whole, bySubMesh } = this.entryOf(mesh);
    if (whole === undefined && !bySubMesh) return;
    Object.assign(this.entryOf(clone), { whole, bySubMesh: bySubMesh && [...bySubMesh] });
    this.noteChange(clone);
  }

  private drop(shape: Shape | null): void {
    if (!shape) return;
    this.seams.remove(shape);
    shape.dispose();
  }
}

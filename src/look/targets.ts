import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isMaterialDisposed, levelsOf } from "../engine/sceneGraph.js";
import { isBackdrop, partsOf } from "./meshes.js";

type SingleTarget = Scene | AssetContainer | Node | Material;

/** What a look can cover: a scene, a container, a node with its descendants, a material, or a list of them. */
export type ToonTarget = SingleTarget | readonly SingleTarget[];

// Told apart by their methods: importing the classes would pull them into every bundle.
const has = (target: unknown, member: string): boolean => member in Object(target);
const isScene = (target: unknown): target is Scene => has(target, "onNewMeshAddedObservable");
const isContainer = (target: unknown): target is AssetContainer => has(target, "addAllToScene");
const isNode = (target: unknown): target is Node => has(target, "getChildMeshes");
const isMesh = (node: Node): node is AbstractMesh => has(node, "onMaterialChangedObservable");
const isMaterial = (target: unknown): target is Material => has(target, "getBindedMeshes");

function refuseDisposed(what: string): never {
  throw new Error(`babylon-toon: The target of applyToon must be alive, but ${what} has been disposed.`);
}

/** The targets of one look, checked and sorted by kind. */
export class Targets {
  readonly scenes = new Set<Scene>();
  /** The meshes that node and container targets held when the look was applied, and their clones. */
  readonly meshes = new Set<AbstractMesh>();
  readonly materials = new Set<Material>();
  /** The look lasts as long as one of these does. A container says nothing when disposed, so its contents stand in. */
  readonly owners = new Set<Scene | Node | Material>();
  /** Every scene that a target belongs to, and whether a mesh that joins it later could be covered. */
  readonly homes = new Map<Scene, boolean>();

  constructor(target: ToonTarget) {
    for (const single of [target].flat()) this.add(single);
  }

  /** Whether a scene target covers this mesh of its scene. */
  hasSceneOf(mesh: AbstractMesh): boolean {
    return this.scenes.has(mesh.getScene()) && !isBackdrop(mesh);
  }

  /** Whether a material target is the mesh's material, or a part of it. */
  hasMaterialOf({ material }: AbstractMesh): boolean {
    return !!material && [material, ...partsOf(material)].some((worn) => this.materials.has(worn));
  }

  /** Lets go of a scene and of every target in it. */
  dropScene(scene: Scene): void {
    for (const set of [this.scenes, this.meshes, this.materials, this.owners] as Set<Scene | Node | Material>[]) {
      for (const item of set) if ((isScene(item) ? item : item.getScene()) === scene) set.delete(item);
    }
    this.homes.delete(scene);
  }

  private add(target: SingleTarget): void {
    if (isScene(target)) {
      this.addOwner(target, target, true);
      this.scenes.add(target);
    } else if (isContainer(target)) {
      // A container keeps no flag, but disposal empties it.
      if (target.getNodes().length + target.materials.length + target.animationGroups.length === 0) {
        refuseDisposed("the asset container is empty or");
      }
      this.addContainer(target);
    } else if (isNode(target)) {
      if (target.isDisposed()) refuseDisposed(`the node "${target.name}"`);
      this.addOwner(target, target.getScene(), false);
      if (isMesh(target)) this.addMesh(target);
      for (const mesh of target.getChildMeshes()) this.addMesh(mesh);
    } else if (isMaterial(target)) {
      if (isMaterialDisposed(target)) refuseDisposed(`the material "${target.name}"`);
      this.addMaterial(target);
    } else {
      throw new Error(
        "babylon-toon: The target of applyToon must be a Scene, an AssetContainer, a Node, a Material or an array of them.",
      );
    }
  }

  private addContainer({ scene, meshes, materials }: AssetContainer): void {
    for (const mesh of meshes) {
      if (mesh.isDisposed()) continue;
      this.addOwner(mesh, scene, false);
      this.addMesh(mesh);
    }
    // Meshes bring their own materials in, so that `exclude` can keep them out. A library of materials has no meshes.
    if (meshes.length === 0) for (const material of materials) this.addMaterial(material);
  }

  private addMesh(mesh: AbstractMesh): void {
    for (const drawn of [mesh, ...levelsOf(mesh)]) this.meshes.add(drawn);
  }

  private addMaterial(material: Material): void {
    this.addOwner(material, material.getScene(), true);
    this.materials.add(material);
  }

  private addOwner(owner: Scene | Node | Material, scene: Scene, reachesLaterMeshes: boolean): void {
    if (scene.isDisposed) refuseDisposed("the scene");
    this.owners.add(owner);
    this.homes.set(scene, reachesLaterMeshes || !!this.homes.get(scene));
  }
}

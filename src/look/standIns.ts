import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { defaultMaterialOf, isDefaultMaterial } from "../engine/sceneGraph.js";

const everyStandIn = new WeakSet<Material>();

export const isStandIn = (material: Material | null): boolean => everyStandIn.has(material!);

/** Whether the mesh has something to draw, and no material of its own to draw it with. */
export function needsStandIn(mesh: AbstractMesh): boolean {
  const { material } = mesh;
  return (!material || isDefaultMaterial(material) || isStandIn(material)) && mesh.getTotalVertices() > 0;
}

/** A look's copies of `scene.defaultMaterial`, which the whole scene shares and so must not be shaded itself. */
export class StandIns {
  private readonly byScene = new Map<Scene, Material>();

  for(scene: Scene): Material | null {
    return this.byScene.get(scene) ?? this.create(scene);
  }

  dispose(): void {
    for (const standIn of this.byScene.values()) standIn.dispose();
  }

  private create(scene: Scene): Material | null {
    const original = defaultMaterialOf(scene);
    const standIn = original?.clone("toon default material");
    if (!original || !standIn) return null;
    const copiedTextures = standIn.getActiveTextures().filter((texture) => !original.hasTexture(texture));
    // `SerializeMesh` saves one material for each id.
    standIn.id += ` ${standIn.uniqueId}`;
    everyStandIn.add(standIn);
    this.byScene.set(scene, standIn);
    // `mesh.dispose(false, true)` takes it along too. The other meshes then get a new one.
    standIn.onDisposeObservable.add(() => {
      this.byScene.delete(scene);
      for (const texture of copiedTextures) texture.dispose();
    });
    return standIn;
  }
}

import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** The data of a `RawTexture`. The public `readPixels` is asynchronous, and saving is not. */
export const rawTexelsOf = (texture: BaseTexture): ArrayBufferView | null | undefined =>
  texture.getInternalTexture()?._bufferView;

/**
 * Has a material's clones get a plugin from `create`, which `copyTo` then fills in. Babylon would first save the
 * plugin and load it again, which encodes, fetches and drops each of its textures.
 */
export function clonePluginDirectly(
  material: Material,
  plugin: MaterialPluginBase,
  create: (clone: Material) => unknown,
): void {
  const clonePlugins = material["_clonePlugins"];
  material["_clonePlugins"] = (clone, rootUrl) => {
    const { doNotSerialize } = plugin;
    create(clone);
    plugin.doNotSerialize = true;
    clonePlugins.call(material, clone, rootUrl);
    plugin.doNotSerialize = doNotSerialize;
  };
}

/** Calls `listener` before a scene or some of its nodes are saved, for which Babylon has no observable. */
export function beforeEachSave(listener: (scene: Scene) => void): void {
  const { SerializeMesh } = SceneSerializer;
  const serialize = SceneSerializer["_Serialize"];
  SceneSerializer["_Serialize"] = (scene: Scene, ...rest: unknown[]) => {
    listener(scene);
    return serialize(scene, ...rest);
  };
  SceneSerializer.SerializeMesh = (nodes: Node | Node[], ...rest) => {
    for (const node of [nodes].flat()) listener(node.getScene());
    return SerializeMesh(nodes, ...rest);
  };
}

/**
 * Makes `instantiateModelsToScene` announce its copies of instances in `onClonedObservable`, as it does other copies.
 * Nothing else links the two: it makes one mesh for each of the nodes that it has sorted, in their order.
 */
export function announceInstanceCopies(): void {
  const { prototype } = AssetContainer;
  const { instantiateModelsToScene } = prototype;
  const sort = prototype["_topologicalSort"];
  let sorted: Node[] = [];
  prototype["_topologicalSort"] = function (nodes: Node[]) {
    return (sorted = sort.call(this, nodes));
  };
  prototype.instantiateModelsToScene = function (...parameters) {
    let next = this.scene.meshes.length;
    const entries = instantiateModelsToScene.apply(this, parameters);
    for (const node of sorted.splice(0)) {
      const copy = "isAnInstance" in node && this.scene.meshes[next++];
      if (copy && node.isAnInstance) node.onClonedObservable.notifyObservers(copy);
    }
    return entries;
  };
}

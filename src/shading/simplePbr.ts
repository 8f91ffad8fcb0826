import { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import { GetClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";

interface MaterialClass {
  prototype: Material;
  Parse(source: { plugins?: Record<string, unknown> }, scene: Scene, rootUrl: string): Material;
}

const CLASSES = ["BABYLON.PBRMetallicRoughnessMaterial", "BABYLON.PBRSpecularGlossinessMaterial"];

const mended = /*#__PURE__*/ new WeakSet<object>();

/** Two of Babylon's PBR classes drop plugins when cloned or saved. Makes them keep this one, as the other classes do. */
export function keepPluginInSimplePbr(
  className: string,
  find: (material: Material) => MaterialPluginBase | null,
  create: (material: Material) => MaterialPluginBase,
): void {
  if (!mended.has(Material)) {
    mended.add(Material);
    const { Parse } = Material;
    // An application may import the two classes later, along with its loaders.
    Material.Parse = (...parameters) => {
      keepPluginInSimplePbr(className, find, create);
      return Parse(...parameters);
    };
  }
  for (const name of CLASSES) {
    const type = GetClass(name) as MaterialClass | undefined;
    if (!type || mended.has(type)) continue;
    mended.add(type);
    const { prototype, Parse } = type;
    const { clone, serialize } = prototype;
    prototype.clone = function (...parameters) {
      const copy = clone.apply(this, parameters)!;
      find(this)?.copyTo(create(copy));
      return copy;
    };
    prototype.serialize = function () {
      const saved = serialize.call(this);
      const plugin = find(this);
      if (!plugin || plugin.doNotSerialize) return saved;
      // They also leave out the id by which a loaded mesh finds its material.
      return { ...saved, uniqueId: this.uniqueId, plugins: { ...saved.plugins, [className]: plugin.serialize() } };
    };
    type.Parse = (source, scene, rootUrl) => {
      const material = Parse.call(type, source, scene, rootUrl);
      if (source.plugins?.[className]) create(material).parse(source.plugins[className], scene, rootUrl);
      return material;
    };
  }
}

import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { report } from "./block.js";
import { COLOR_MAPS, type MapName, type MapReference, type MToon } from "./mtoon.js";
import { hasLine, isAnimated } from "./options.js";

/** A material's textures. */
export type Maps = Partial<Record<MapName, BaseTexture>>;

// Babylon tells only the first texture that an image is broken. The others get its chequered stand-in.
const failures = new WeakMap<object, unknown>();

/**
 * Makes the textures that the material shows. They exist at once, and have their images when `loaded` resolves. One
 * that fails is reported and leaves `maps`; `loaded` says whether all are still there.
 */
export function loadMaps(
  loader: GLTFLoader,
  context: string,
  materialName: string,
  mtoon: MToon,
): { maps: Maps; loaded: Promise<boolean> } {
  const maps: Maps = {};
  const references = { ...mtoon.maps };
  if (!hasLine(mtoon)) delete references.outlineWidth;
  if (!isAnimated(mtoon)) delete references.uvMask;

  const loads = (Object.entries(references) as [MapName, MapReference?][]).map(async ([name, reference]) => {
    if (!reference) return true;
    const { field, index, texCoord, offset, scale, rotation } = reference;
    const nonColorData = !(COLOR_MAPS as readonly string[]).includes(name);
    const source = loader.gltf.textures![index];
    const image = loader.gltf.images?.[source.source ?? -1] ?? source;
    try {
      await loader.loadTextureInfoAsync(`${context}/${name}`, { index, texCoord, nonColorData }, (texture) => {
        maps[name] = Object.assign(texture, {
          name: `${materialName} (${name})`,
          uOffset: offset[0],
          vOffset: offset[1],
          uScale: scale[0],
          vScale: scale[1],
          wAng: -rotation,
          uRotationCenter: 0,
          vRotationCenter: 0,
        });
      });
      if (failures.has(image)) throw failures.get(image);
      return true;
    } catch (error) {
      failures.set(image, error);
      report(
        materialName,
        `"${field}" names a texture that does not load, and is ignored. ${(error as Error).message}`,
      );
      maps[name]?.dispose();
      delete maps[name];
      return false;
    }
  });
  return { maps, loaded: Promise.all(loads).then((results) => results.every(Boolean)) };
}

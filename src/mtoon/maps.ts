import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { GLTFLoader } from "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { COLOR_MAPS, type MapName, type MapReference, type MToon } from "./mtoon.js";
import { hasLine, isAnimated } from "./options.js";

/** A material's textures. */
export type Maps = Partial<Record<MapName, BaseTexture>>;

/** Makes the textures that the material shows. They exist at once, and have their images when `loaded` resolves. */
export function loadMaps(
  loader: GLTFLoader,
  context: string,
  materialName: string,
  mtoon: MToon,
): { maps: Maps; loaded: Promise<unknown> } {
  const maps: Maps = {};
  const references = { ...mtoon.maps };
  if (!hasLine(mtoon)) delete references.outlineWidth;
  if (!isAnimated(mtoon)) delete references.uvMask;

  const loads = (Object.entries(references) as [MapName, MapReference?][]).map(([name, reference]) => {
    if (!reference) return null;
    const { index, texCoord, offset, scale, rotation } = reference;
    const nonColorData = !(COLOR_MAPS as readonly string[]).includes(name);
    return loader.loadTextureInfoAsync(`${context}/${name}`, { index, texCoord, nonColorData }, (texture) => {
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
  });
  return { maps, loaded: Promise.all(loads) };
}

import type { IGLTF, IMaterial } from "@babylonjs/loaders/glTF/2.0/glTFLoaderInterfaces.js";
import { Block, isObject } from "./block.js";
import type { MToon } from "./mtoon.js";
import { isVrmShader, readMToon0, withRankedQueues } from "./readMToon0.js";
import { MTOON_1, readMToon1 } from "./readMToon1.js";

/** The MToon materials of a glTF file, and VRM 0.x's unlit ones. Where a material has both versions, 1.0 wins. */
export function readFile(gltf: IGLTF): Map<IMaterial, MToon> {
  const textureCount = gltf.textures?.length ?? 0;
  const entries = gltf.extensions?.VRM?.materialProperties;
  const [current, old] = [new Map<IMaterial, MToon>(), new Map<IMaterial, MToon>()];
  gltf.materials?.forEach((material, index) => {
    const name = material.name || `material${index}`;
    const json = new Block(name, { ...material });
    const entry: unknown = entries?.[index];
    if (isObject(material.extensions?.[MTOON_1])) {
      current.set(material, readMToon1(json, textureCount));
    } else if (isObject(entry) && isVrmShader(entry.shader)) {
      old.set(material, readMToon0(new Block(name, entry), entry.shader, textureCount));
    } else {
      // Read only for the warning: with a block that is no object, the material loads as its fallback.
      if (material.extensions) json.block("extensions").block(MTOON_1);
      new Block(name, { materialProperties: entry }).block("materialProperties");
    }
  });
  return new Map([...current, ...withRankedQueues(old)]);
}

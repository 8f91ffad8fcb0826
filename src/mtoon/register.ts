import {
  type ISceneLoaderPluginFactory,
  RegisterSceneLoaderPlugin,
  SceneLoader,
} from "@babylonjs/core/Loading/sceneLoader.js";
import {
  registerGLTFExtension,
  unregisterGLTFExtension,
} from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js";
import { MToonExtension } from "./extension.js";
import { MTOON_1 } from "./readMToon1.js";

/** A `.vrm` is a `.glb`, so it goes to whichever plugin opens those by the time it is loaded. */
const vrmFiles: ISceneLoaderPluginFactory = {
  name: "gltf",
  extensions: { ".vrm": { isBinary: true } },
  createPlugin(options) {
    if (!SceneLoader.IsPluginForExtensionAvailable(".glb")) {
      throw new Error('babylon-toon: A .vrm needs the glTF loader. Import "@babylonjs/loaders/glTF/index.js".');
    }
    return (SceneLoader.GetPluginForExtension(".glb") as ISceneLoaderPluginFactory).createPlugin(options);
  },
};

/** Makes Babylon's loaders open `.vrm` files, and show MToon 1.0 and 0.x materials as authored. Safe to call again. */
export function registerMToon(): void {
  unregisterGLTFExtension(MTOON_1);
  // Asked about every file: `extensionsUsed` does not tell which have MToon materials.
  registerGLTFExtension(MTOON_1, false, (loader) => new MToonExtension(loader));
  if (!SceneLoader.IsPluginForExtensionAvailable(".vrm")) RegisterSceneLoaderPlugin(vrmFiles);
}

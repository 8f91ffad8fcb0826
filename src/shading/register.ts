import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import {
  RegisterMaterialPlugin,
  RegisterMaterialPluginManager,
  UnregisterMaterialPlugin,
} from "@babylonjs/core/Materials/materialPluginManager.pure.js";
import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import { readWithPreset } from "../options/presets.js";
import { isOfClass, whyNoPlugin } from "./materials.js";
import { shadingParameters } from "./parameters.js";
import { PLUGIN_NAME } from "./shadingPlugin.js";
import { registerShadingClasses, ToonMaterialPlugin, type ToonPluginOptions } from "./toonMaterialPlugin.js";

let renewal: IObserver | undefined;

/** Gives toon shading to every StandardMaterial and PBR material made from now on, until `unregisterToonPlugin`. */
export function registerToonPlugin(options: ToonPluginOptions = {}): void {
  const values = readWithPreset(shadingParameters, options);
  const register = (): void =>
    RegisterMaterialPlugin(PLUGIN_NAME, (material) =>
      whyNoPlugin(material) || isOfClass(material, "MultiMaterial") ? null : new ToonMaterialPlugin(material, values),
    );
  registerShadingClasses();
  register();
  // Babylon forgets its plugins when the last engine is disposed, as on a remount. Its observer must run before ours.
  RegisterMaterialPluginManager();
  renewal?.remove();
  renewal = EngineStore.OnEnginesDisposedObservable.add(register);
}

/** Ends `registerToonPlugin`. Materials that have the plugin keep it. */
export function unregisterToonPlugin(): void {
  renewal?.remove();
  renewal = undefined;
  UnregisterMaterialPlugin(PLUGIN_NAME);
}

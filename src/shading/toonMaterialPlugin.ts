import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { clonePluginDirectly } from "../engine/savingInternals.js";
import { FORMAT_VERSION, readSaved } from "../options/format.js";
import { defineLiveOptions, type LiveOptions } from "../options/live.js";
import type { Json } from "../options/parameter.js";
import { type PresetName, readWithPreset } from "../options/presets.js";
import { flag } from "../options/values.js";
import { subMaterialsOf, whyNoPlugin } from "./materials.js";
import { shadingParameters, type ShadingOptions, type ShadingValues } from "./parameters.js";
import { PLUGIN_NAME, ShadingPlugin } from "./shadingPlugin.js";
import { keepPluginInSimplePbr } from "./simplePbr.js";

/** The options of the plugin: the shading options, over a preset if one is named. */
export type ToonPluginOptions = ShadingOptions & { readonly preset?: PresetName };

type SavedPlugin = { version: number; isEnabled: boolean; isAuthored: boolean; options: ShadingOptions };

const CLASS_NAME = "ToonMaterialPlugin";

const isEnabled = flag({ default: true, help: "Whether the plugin shades its material." });

/** The toon plugin of a material, or null if it has none. */
export const toonPluginOf = (material: Material): ToonMaterialPlugin | null =>
  material.pluginManager?.getPlugin<ToonMaterialPlugin>(PLUGIN_NAME) ?? null;

// The option properties are defined from the declarations, in the class's static block.
const Base = ShadingPlugin as new (material: Material) => ShadingPlugin & LiveOptions<ShadingOptions, ShadingValues>;

/**
 * Toon shading for a StandardMaterial, a PBR material, or those inside a MultiMaterial.
 * Every option is also a live property: `toon.bands = 3`.
 */
export class ToonMaterialPlugin extends Base {
  static {
    defineLiveOptions(
      this.prototype,
      shadingParameters.fields,
      (toon) => toon.values,
      (toon, options) => toon.set(options),
    );
  }

  /** Marks the shading as its author's. Looks then leave the material and its meshes' lines, unless `replaceAuthored`. */
  isAuthored = false;

  private owned?: { readonly textures: readonly BaseTexture[]; holders: number };

  /** A material has one toon plugin: if it has one already, that one is returned, with these options. */
  constructor(material: Material, options: ToonPluginOptions = {}) {
    if (!material?.getBindedMeshes) throw new Error("babylon-toon: ToonMaterialPlugin takes a Material.");
    const values = readWithPreset(shadingParameters, options);
    const reason = whyNoPlugin(material);
    if (reason) throw new Error(`babylon-toon: Material "${material.name}" takes no toon plugin. ${reason}`);
    const existing = toonPluginOf(material);
    if (existing) {
      existing.update(values, true);
      return existing;
    }

    super(material);
    registerShadingClasses();
    clonePluginDirectly(material, this, (clone) => new ToonMaterialPlugin(clone));
    this.update(values, true);
  }

  /** The current options, checked and complete. */
  get options(): ShadingValues {
    return this.values;
  }

  /** Switched off, the material draws exactly as it did without the plugin. */
  get isEnabled(): boolean {
    return this.enabled;
  }

  set isEnabled(value: boolean) {
    this.update(this.values, isEnabled.read(value, "isEnabled"));
  }

  /** Merges options over the current ones, or over a preset if one is named. Bad options throw and change nothing. */
  set(options: ToonPluginOptions): void {
    this.update(readWithPreset(shadingParameters, options, this.values), this.enabled);
  }

  /** @internal Makes textures the material's own: they go when the last of it and its clones is disposed with its textures. */
  own(textures: readonly BaseTexture[]): void {
    this.owned = { textures, holders: 1 };
  }

  protected override update(values: ShadingValues, enabled: boolean): void {
    for (const part of subMaterialsOf(this._material)) {
      if (!whyNoPlugin(part)) (toonPluginOf(part) ?? new ToonMaterialPlugin(part, values)).update(values, enabled);
    }
    super.update(values, enabled);
  }

  /** @internal */
  override getClassName(): string {
    return CLASS_NAME;
  }

  /** @internal */
  override serialize(): Json {
    return {
      name: this.name,
      version: FORMAT_VERSION,
      isEnabled: this.enabled,
      isAuthored: this.isAuthored,
      options: shadingParameters.save(this.values),
    };
  }

  /** @internal */
  override parse(source: SavedPlugin, _scene?: Scene, rootUrl = ""): void {
    const values = readSaved(
      shadingParameters,
      source,
      `The toon plugin of material "${this._material.name}"`,
      rootUrl,
    );
    this.update(values, isEnabled.read(source.isEnabled, "isEnabled"));
    this.isAuthored = !!source.isAuthored;
  }

  /** @internal */
  override copyTo(plugin: MaterialPluginBase): void {
    const copy = plugin as ToonMaterialPlugin;
    copy.update(this.values, this.enabled);
    copy.isAuthored = this.isAuthored;
    copy.owned = this.owned;
    if (this.owned) this.owned.holders++;
  }

  /** @internal */
  override dispose(withTextures?: boolean): void {
    super.dispose();
    if (this.owned && --this.owned.holders === 0 && withTextures) this.owned.textures.forEach((each) => each.dispose());
    this.owned = undefined;
  }
}

/** Makes the plugin's class known to Babylon, which needs it to clone and to load materials. Safe to call again. */
export function registerShadingClasses(): void {
  RegisterClass(`BABYLON.${CLASS_NAME}`, ToonMaterialPlugin);
  keepPluginInSimplePbr(CLASS_NAME, toonPluginOf, (material) => new ToonMaterialPlugin(material));
}

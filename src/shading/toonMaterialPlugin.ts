import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.pure.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import { requireNormals, requireUVs, rewriteShaders } from "../engine/pluginInternals.js";
import type { Json } from "../options/parameter.js";
import { type PresetName, readWithPreset } from "../options/presets.js";
import { flag } from "../options/values.js";
import { dropSmoothTerms, fitDefines, isLit, SCENE_DEFINES } from "./defines.js";
import { bindEnvironment, ENVIRONMENT_UNIFORMS, isEnvironmentReady } from "./environment.js";
import { followInflation } from "./inflation.js";
import { MaterialUsers, withInstances } from "./materialUsers.js";
import { toonRewrite } from "./materialPatches.js";
import { subMaterialsOf, whyNoPlugin } from "./materials.js";
import { shadingParameters, type ShadingOptions, type ShadingValues } from "./parameters.js";
import { defaultInputs, shaderInputsOf } from "./shaderInputs.js";
import { keepPluginInSimplePbr } from "./simplePbr.js";
import { Textures } from "./textures.js";
import { bindUniforms, declareUniforms } from "./uniforms.js";

export { whyNoPlugin };

/** The options of the plugin: the shading options, over a preset if one is named. */
export type ToonPluginOptions = ShadingOptions & { readonly preset?: PresetName };

/** The name under which a material's plugin manager knows the plugin. */
export const PLUGIN_NAME = "Toon";

const CLASS_NAME = "ToonMaterialPlugin";

// After Babylon's own plugins, whose defines this one overrides.
const PRIORITY = 600;

const isEnabled = flag({ default: true, help: "Whether the plugin shades its material." });

/** The toon plugin of a material, or null if it has none. */
export const toonPluginOf = (material: Material): ToonMaterialPlugin | null =>
  material.pluginManager?.getPlugin<ToonMaterialPlugin>(PLUGIN_NAME) ?? null;

type LiveOptions = { -readonly [Name in keyof ShadingOptions]-?: ShadingValues[Name] | ShadingOptions[Name] };

// The option properties are defined from the declarations, in the class's static block.
const Base = MaterialPluginBase as new (
  ...parameters: ConstructorParameters<typeof MaterialPluginBase>
) => MaterialPluginBase & LiveOptions;

/**
 * Toon shading for a StandardMaterial, a PBR material, or those inside a MultiMaterial.
 * Every option is also a live property: `toon.bands = 3`.
 */
export class ToonMaterialPlugin extends Base {
  static {
    for (const name of Object.keys(shadingParameters.fields) as (keyof ShadingValues)[]) {
      Object.defineProperty(this.prototype, name, {
        get(this: ToonMaterialPlugin) {
          return this.values[name];
        },
        set(this: ToonMaterialPlugin, value: unknown) {
          this.set({ [name]: value });
        },
      });
    }
  }

  private values = shadingParameters.default;
  private enabled = false;
  private readonly users = new MaterialUsers();
  private readonly textures = new Textures();

  /** A material has one toon plugin: if it has one already, that one is returned, with these options. */
  constructor(material: Material, options: ToonPluginOptions = {}) {
    const values = readWithPreset(shadingParameters, options);
    const reason = whyNoPlugin(material);
    if (reason) throw new Error(`babylon-toon: Material "${material.name}" takes no toon plugin. ${reason}`);
    const existing = toonPluginOf(material);
    if (existing) {
      existing.update(values, true);
      return existing;
    }

    const defines = Object.keys({ ...SCENE_DEFINES, ...shaderInputsOf(values).defines });
    super(material, PLUGIN_NAME, PRIORITY, Object.fromEntries(defines.map((name) => [name, false])), true, true);
    registerShadingClasses();
    rewriteShaders(material, (current) => toonRewrite(current, material.shaderLanguage));
    // Babylon has reset the meshes in the scene for the new uniforms, but not those that are out of it.
    for (const mesh of Object.values(material.meshMap ?? {})) {
      if (mesh) withInstances(mesh).forEach((each) => each.resetDrawCache());
    }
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

  private update(values: ShadingValues, enabled: boolean): void {
    const material = this._material;
    const [before, after] = [this.values, values].map((each) => shaderInputsOf(each).defines);
    const needsShader = enabled !== this.enabled || Object.keys(after).some((name) => before[name] !== after[name]);
    this.values = values;
    this.enabled = enabled;
    for (const part of subMaterialsOf(material)) {
      if (!whyNoPlugin(part)) (toonPluginOf(part) ?? new ToonMaterialPlugin(part, values)).update(values, enabled);
    }
    this.textures.update(shaderInputsOf(values).textures, material.getScene());
    followInflation(material, enabled ? values.inflate : 0);
    material.getScene().resetCachedMaterial();
    if (needsShader) this.users.redoDefines();
  }

  /** @internal */
  override getClassName(): string {
    return CLASS_NAME;
  }

  /** @internal */
  override isCompatible(): boolean {
    return true;
  }

  /** @internal */
  override isReadyForSubMesh(defines: MaterialDefines): boolean {
    if (!this.enabled) return true;
    // The PBR materials wait for their environment by themselves.
    return this.textures.isReady() && (defines.PBR || defines.LIGHT0 || isEnvironmentReady(this._material));
  }

  /** @internal */
  override prepareDefinesBeforeAttributes(defines: MaterialDefines): void {
    if (this.enabled && (this.values.inflate !== 0 || isLit(this._material, defines))) requireNormals(defines);
    if (this.enabled && this.textures.active.length > 0) requireUVs(defines);
  }

  /** @internal */
  override prepareDefines(defines: MaterialDefines, _scene: unknown, mesh: AbstractMesh): void {
    // Babylon asks for every mesh in every frame, and its own plugins switch their terms back on each time.
    if (!defines.isDirty) {
      if (defines.TOON) dropSmoothTerms(defines);
      return;
    }
    this.users.add(mesh);
    const wanted = shaderInputsOf(this.values).defines;
    for (const name in wanted) defines[name] = this.enabled && wanted[name];
    Object.assign(defines, SCENE_DEFINES);
    defines.TOON = this.enabled && isLit(this._material, defines);
    if (defines.TOON) fitDefines(this._material, defines);
  }

  /** @internal */
  override getUniforms(): ReturnType<MaterialPluginBase["getUniforms"]> {
    return declareUniforms({ ...defaultInputs().uniforms, ...ENVIRONMENT_UNIFORMS });
  }

  /** @internal */
  override getSamplers(names: string[]): void {
    names.push(...Object.keys(defaultInputs().textures));
  }

  /** @internal */
  override getActiveTextures(textures: BaseTexture[]): void {
    textures.push(...this.textures.active);
  }

  /** @internal */
  override hasTexture(texture: BaseTexture): boolean {
    return this.textures.active.includes(texture);
  }

  /** @internal */
  override bindForSubMesh(buffer: UniformBuffer, _scene: unknown, _engine: unknown, subMesh: SubMesh): void {
    if (!this.enabled) return;
    bindUniforms(buffer, shaderInputsOf(this.values).uniforms);
    this.textures.bind(buffer);
    if (subMesh.materialDefines?.TOON_ENVIRONMENT) bindEnvironment(buffer, this._material);
  }

  /** @internal */
  override serialize(): Json {
    return { name: this.name, isEnabled: this.enabled, options: shadingParameters.save(this.values) };
  }

  /** @internal */
  override parse(source: { isEnabled: boolean; options: ShadingOptions }): void {
    this.update(shadingParameters.read(source.options, ""), isEnabled.read(source.isEnabled, "isEnabled"));
  }

  /** @internal */
  override copyTo(plugin: MaterialPluginBase): void {
    (plugin as ToonMaterialPlugin).update(this.values, this.enabled);
  }

  /** @internal */
  override dispose(): void {
    followInflation(this._material, 0);
    this.users.clear();
    this.textures.dispose();
  }
}

/** Makes the plugin's class known to Babylon, which needs it to clone and to load materials. Safe to call again. */
export function registerShadingClasses(): void {
  RegisterClass(`BABYLON.${CLASS_NAME}`, ToonMaterialPlugin);
  keepPluginInSimplePbr(CLASS_NAME, toonPluginOf, (material) => new ToonMaterialPlugin(material));
}

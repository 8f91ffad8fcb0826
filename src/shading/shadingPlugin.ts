import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.pure.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { requireNormals, requireUVs, rewriteShaders, shieldPendingShaders } from "../engine/pluginInternals.js";
import { timeIn } from "./clock.js";
import { dropSmoothTerms, fitDefines, isLit, SCENE_DEFINES, washUnlit } from "./defines.js";
import { bindEnvironment, ENVIRONMENT_UNIFORMS, isEnvironmentReady } from "./environment.js";
import { followInflation } from "./inflation.js";
import { toonRewrite } from "./materialPatches.js";
import { MaterialUsers, withInstances } from "./materialUsers.js";
import { shadingParameters, type ShadingValues } from "./parameters.js";
import { declaredUniforms, defaultInputs, shaderInputsOf } from "./shaderInputs.js";
import { Textures } from "./textures.js";
import { bindUniforms, declareUniforms } from "./uniforms.js";

/** The name under which a material's plugin manager knows the plugin. */
export const PLUGIN_NAME = "Toon";

// After Babylon's own plugins, whose defines this one overrides.
const PRIORITY = 600;

/** The side of the toon plugin that Babylon calls: it turns checked options into defines, uniforms and shader code. */
export class ShadingPlugin extends MaterialPluginBase {
  protected values = shadingParameters.default;
  protected enabled = false;
  private isDisposed = false;
  private readonly users = new MaterialUsers();
  private readonly textures = new Textures();

  constructor(material: Material) {
    const defines = Object.keys({ ...SCENE_DEFINES, ...defaultInputs().defines });
    shieldPendingShaders(material);
    super(material, PLUGIN_NAME, PRIORITY, Object.fromEntries(defines.map((name) => [name, false])), true, true);
    rewriteShaders(material, (current) => toonRewrite(current, material.shaderLanguage));
    // Babylon has reset the meshes in the scene for the new uniforms, but not those that are out of it.
    for (const mesh of Object.values(material.meshMap ?? {})) {
      if (mesh) withInstances(mesh).forEach((each) => each.resetDrawCache());
    }
  }

  protected update(values: ShadingValues, enabled: boolean): void {
    const material = this._material;
    const [before, after] = [this.values, values].map((each) => shaderInputsOf(each).defines);
    const needsShader = enabled !== this.enabled || Object.keys(after).some((name) => before[name] !== after[name]);
    this.values = values;
    this.enabled = enabled;
    // An animation may outlive the material, and nothing would free what it loaded then.
    if (this.isDisposed) return;
    this.textures.update(shaderInputsOf(values).textures, material.getScene());
    followInflation(material, enabled ? values.inflate : 0);
    material.getScene().resetCachedMaterial();
    if (needsShader) this.users.redoDefines();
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
  override prepareDefinesBeforeAttributes(defines: MaterialDefines, _scene: unknown, mesh: AbstractMesh): void {
    if (this.enabled && (this.values.inflate !== 0 || isLit(this._material, defines))) requireNormals(defines);
    if (this.enabled && shaderInputsOf(this.values).defines.TOON_READS_UVS) requireUVs(defines, mesh, this._material);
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
    washUnlit(this._material, defines);
    if (defines.TOON_INFLATE && !mesh.isVerticesDataPresent("normal")) {
      Logger.Warn(`babylon-toon: Mesh "${mesh.name}" has no normals, so "inflate" cannot move it.`, 1);
    }
    defines.TOON = this.enabled && isLit(this._material, defines);
    if (defines.TOON) fitDefines(this._material, defines);
  }

  /** @internal */
  override getUniforms(): ReturnType<MaterialPluginBase["getUniforms"]> {
    return declareUniforms({ ...declaredUniforms(), ...ENVIRONMENT_UNIFORMS });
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
  override bindForSubMesh(buffer: UniformBuffer, scene: Scene, engine: AbstractEngine, subMesh: SubMesh): void {
    if (!this.enabled) return;
    bindUniforms(buffer, shaderInputsOf(this.values).uniforms);
    this.textures.bind(buffer);
    if (this.values.hatching) buffer.updateFloat("toonPixelSize", engine.getHardwareScalingLevel());
    if (this.values.uvAnimation) buffer.updateFloat("toonTime", timeIn(scene));
    if (subMesh.materialDefines?.TOON_ENVIRONMENT) bindEnvironment(buffer, this._material);
  }

  /** @internal */
  override dispose(): void {
    this.isDisposed = true;
    followInflation(this._material, 0);
    this.users.clear();
    this.textures.dispose();
  }
}

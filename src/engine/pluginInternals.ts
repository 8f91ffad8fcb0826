import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

/** Rewrites one stage of a shader, after its includes are expanded and before `#if` is evaluated. */
export type ShaderRewrite = (stage: string, code: string) => string;

interface CodeInjector {
  _injectCustomCode(event: { defines: MaterialDefines }, earlier?: ShaderRewrite): ShaderRewrite;
}

/**
 * Rewrites a material's shaders after its plugins have. A plugin's own `getCustomCode` never sees the source, so it
 * cannot tell that a replacement missed. `rewriteFor` must depend on the defines alone, since they key the effect cache.
 */
export function rewriteShaders(material: Material, rewriteFor: (defines: MaterialDefines) => ShaderRewrite): void {
  const manager = material.pluginManager as unknown as CodeInjector;
  const inject = manager._injectCustomCode.bind(manager);
  manager._injectCustomCode = (event, earlier) => {
    const theirs = inject(event, earlier);
    const ours = rewriteFor(event.defines);
    return (stage, code) => ours(stage, theirs(stage, code));
  };
}

/**
 * Keeps the next plugin's uniforms out of the shaders that a material has asked for and is still loading. Those read
 * the manager's declarations only once their files arrive, and other materials share them. From here on the material
 * writes its declarations to a layer over the manager.
 */
export function shieldPendingShaders(material: Material): void {
  if (material["_uniformBufferLayoutBuilt"]) material.pluginManager &&= Object.create(material.pluginManager);
}

/** Makes a material read the normal attribute, which it leaves out when no light reaches it. There is no public way. */
export function requireNormals(defines: MaterialDefines): void {
  defines._needNormals = true;
}

/** A material's own reflection. Three of the PBR classes have no public `reflectionTexture`, nor an intensity. */
export function reflectionOf(material: Material): { texture?: BaseTexture | null; intensity?: number } {
  const pbr = material as Partial<
    Record<"_reflectionTexture" | "_radianceTexture", BaseTexture | null> &
      Record<"_environmentIntensity" | "environmentIntensity", number>
  >;
  return {
    texture: pbr._reflectionTexture ?? pbr._radianceTexture,
    intensity: pbr._environmentIntensity ?? pbr.environmentIntensity,
  };
}

/** Whether Babylon is still reading a texture back to find its irradiance. Its PBR materials wait in the same way. */
export const isIrradiancePending = (texture: BaseTexture): boolean =>
  !texture.sphericalPolynomial && !!texture.getInternalTexture()?._sphericalPolynomialPromise;

/**
 * Makes a mesh work out its defines again. The public `Material.markDirty` scans the whole scene, misses meshes that are
 * out of it for the moment, and does nothing while the scene blocks dirty marks.
 */
export function redoDefines(mesh: AbstractMesh): void {
  for (const subMesh of mesh.subMeshes ?? []) {
    for (const wrapper of subMesh._drawWrappers) {
      if (!wrapper) continue;
      (wrapper.defines as MaterialDefines | null)?.markAllAsDirty?.();
      // A frozen material reads these two.
      wrapper._wasPreviouslyReady = false;
      wrapper._forceRebindOnNextCall = true;
    }
  }
}

/** Makes a material pass UVs to its fragment shader, as Babylon's own plugins do for their textures. */
export function requireUVs(defines: MaterialDefines, mesh: AbstractMesh, material: Material): void {
  defines._needUVs = defines.MAINUV1 = true;
  if (!defines.isDirty || !mesh.isVerticesDataPresent("uv2")) return;
  // Only if a map lies on the second set: WebGPU has 16 varyings, and cascaded shadows take nine.
  defines.MAINUV2 ||= material.getActiveTextures().some((texture) => texture.coordinatesIndex > 0);
}

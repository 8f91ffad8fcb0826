import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";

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

/** Makes a material read the normal attribute, which it leaves out when no light reaches it. There is no public way. */
export function requireNormals(defines: MaterialDefines): void {
  defines._needNormals = true;
}

/** The environment of a PBR material. Two of the PBR classes have no public `reflectionTexture`, nor an intensity. */
export function pbrEnvironmentOf<Texture>(material: Material): { texture?: Texture | null; intensity?: number } {
  const pbr = material as { _reflectionTexture?: Texture | null; _environmentIntensity?: number };
  return { texture: pbr._reflectionTexture, intensity: pbr._environmentIntensity };
}

/**
 * Makes a material take new uniforms or, with `needsShader`, new defines, even if it is frozen or the scene blocks
 * dirty marks. Babylon's public ways skip those cases, and ask each mesh for its material: that creates
 * `scene.defaultMaterial`, without end if the material in hand is that one being constructed.
 */
export function refreshMaterial(material: Material, needsShader: boolean): void {
  const scene = material.getScene();
  scene.resetCachedMaterial();
  // A material builds its layout when it is first asked to draw. Until then there is nothing to refresh.
  if (!needsShader || !material._uniformBufferLayoutBuilt) return;
  for (const mesh of scene.meshes) {
    for (const subMesh of mesh.subMeshes ?? []) {
      if (subMesh.getMaterial(material.name === "default material") !== material) continue;
      for (const wrapper of subMesh._drawWrappers) {
        if (!wrapper) continue;
        (wrapper.defines as MaterialDefines | null)?.markAllAsDirty?.();
        wrapper._wasPreviouslyReady = false;
        wrapper._forceRebindOnNextCall = true;
      }
    }
  }
}

import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Engine } from "@babylonjs/core/Engines/engine.js";
import type { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { ThinTexture } from "@babylonjs/core/Materials/Textures/thinTexture.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

/** Frees an index buffer. `createIndexBuffer` is public, but its counterpart is not. */
export function releaseBuffer(engine: AbstractEngine, buffer: DataBuffer): void {
  engine._releaseBuffer(buffer);
}

/** Rewrites a rectangle at the left of a texture. NullEngine inherits WebGL's method but has no context to call. */
export function writeTexels(
  engine: AbstractEngine,
  texture: ThinTexture,
  data: Float32Array,
  row: number,
  width: number,
  height: number,
): void {
  if (!engine.isWebGPU && !(engine as Engine)._gl?.texSubImage2D) return;
  (engine as Engine).updateTextureData(texture.getInternalTexture()!, data, 0, row, width, height);
}

/** Makes an effect current for a draw that differs from the wrapper's last one. */
export function enableWrapper(engine: AbstractEngine, wrapper: DrawWrapper): void {
  // Outside compatibility mode, WebGPU would replay the render bundle of the wrapper's last draw.
  if (wrapper.drawContext) (wrapper.drawContext as { fastBundle?: unknown }).fastBundle = undefined;
  engine.enableEffect(wrapper);
}

/**
 * Lets a material set all its uniforms on an effect derived from its own, as the shadow generator does for a
 * `ShadowDepthWrapper`. A material binds whatever effect the submesh has, and only an internal call swaps that.
 */
export function bindMaterialTo(wrapper: DrawWrapper, material: Material, subMesh: SubMesh): void {
  const mesh = subMesh.getRenderingMesh();
  const world = subMesh.getEffectiveMesh().getWorldMatrix();
  material.getScene().resetCachedMaterial();
  if (material._storeEffectOnSubMeshes) {
    wrapper.defines = subMesh.materialDefines;
    wrapper._forceRebindOnNextCall = true;
    subMesh._setMainDrawWrapperOverride(wrapper);
    material.bindForSubMesh(world, mesh, subMesh);
    subMesh._setMainDrawWrapperOverride(null);
  } else {
    (material as ShaderMaterial).bind(world, mesh, wrapper.effect);
  }
  // Binding also applies the material's own depth and colour state, which the ink must not take.
  material.unbind();
}

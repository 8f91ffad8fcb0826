import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { TextureSlot } from "../options/texture.js";
import { defineName, type ShaderInputs } from "./shaderInputs.js";

/**
 * Declares each texture parameter to the shader, behind its define. For a parameter `toonX`:
 * - `toonXTexel()` is the texel at the texture's own UV set and transform, and `toonXColor()` the same in band space;
 * - `toonXColorAt(uv)` looks a place up, with v pointing to the top of the image.
 *
 * Without a texture they give white. `toonXLayout` is the UV transform; its last column holds the UV set, whether
 * texels are linear, and whether v points down.
 */
export const declareTextures = (textures: ShaderInputs["textures"]): string =>
  Object.keys(textures)
    .map((name) =>
      `
#ifdef ${defineName(name)}
var toonXSampler: sampler;
var toonX: texture_2d<f32>;
fn toonXTexel() -> vec3f {
  let uv: vec2f = mix(toon.uv, toon.uv2, uniforms.toonXLayout[3].x);
  return textureSample(toonX, toonXSampler, (uniforms.toonXLayout * vec4f(uv, 1.0, 0.0)).xy).rgb;
}
fn toonXDecode(texel: vec3f) -> vec3f {
  return select(toonFromDisplay(texel), toonFromLinear(texel), uniforms.toonXLayout[3].y > 0.0);
}
fn toonXColor() -> vec3f { return toonXDecode(toonXTexel()); }
fn toonXColorAt(uv: vec2f) -> vec3f {
  let place: vec4f = uniforms.toonXLayout * vec4f(uv.x, abs(uniforms.toonXLayout[3].z - uv.y), 1.0, 0.0);
  return toonXDecode(textureSampleLevel(toonX, toonXSampler, place.xy, 0.0).rgb);
}
#else
fn toonXTexel() -> vec3f { return vec3f(1.0); }
fn toonXColor() -> vec3f { return vec3f(1.0); }
#endif`.replaceAll("toonX", name),
    )
    .join("");

// Reused, since binding runs every frame.
const layout = /*#__PURE__*/ new Float32Array(16);

/** The textures that one plugin's options name. */
export class Textures {
  private readonly slots: Record<string, TextureSlot> = {};
  private names: string[] = [];

  /** Those in use. */
  active: BaseTexture[] = [];

  /** Loads the sources that are new, and lets go of those that are gone. */
  update(sources: ShaderInputs["textures"], scene: Scene): void {
    this.names = [];
    this.active = [];
    for (const name in sources) {
      const texture = sources[name] && (this.slots[name] ??= new TextureSlot(scene)).get(sources[name]);
      if (texture) {
        this.names.push(name);
        this.active.push(texture);
      } else {
        this.slots[name]?.dispose();
      }
    }
  }

  isReady(): boolean {
    return this.active.every((texture) => texture.isReadyOrNotBlocking());
  }

  bind(buffer: UniformBuffer): void {
    for (let i = 0; i < this.names.length; i++) {
      const texture = this.active[i];
      layout.set(texture.getTextureMatrix().m);
      layout[12] = Math.min(texture.coordinatesIndex, 1);
      layout[13] = Number(!texture.gammaSpace);
      layout[14] = Number(!(texture as Texture).invertY);
      buffer.updateMatrices(`${this.names[i]}Layout`, layout);
      buffer.setTexture(this.names[i], texture);
    }
  }

  dispose(): void {
    for (const slot of Object.values(this.slots)) slot.dispose();
  }
}

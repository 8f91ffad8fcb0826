import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { TextureSlot } from "../options/texture.js";
import { defineName, type ShaderInputs } from "./shaderInputs.js";

/** Declares each texture parameter to the shader, behind its define. */
export const declareTextures = (textures: ShaderInputs["textures"]): string =>
  Object.keys(textures)
    .map((name) => `\n#ifdef ${defineName(name)}\nvar ${name}Sampler: sampler;\nvar ${name}: texture_2d<f32>;\n#endif`)
    .join("");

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
    for (let i = 0; i < this.names.length; i++) buffer.setTexture(this.names[i], this.active[i]);
  }

  dispose(): void {
    for (const slot of Object.values(this.slots)) slot.dispose();
  }
}

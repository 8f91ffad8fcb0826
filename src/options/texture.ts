import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { type Parameter, refuse } from "./parameter.js";
import { loadTexture, type SavedTexture, saveTexture } from "./savedTexture.js";

/** A texture that stays its owner's to dispose, or a URL or saved texture that the library loads and disposes. */
export type TextureSource = BaseTexture | string | SavedTexture;

/** Whether the source is a texture already. */
export const isLive = (source: TextureSource): source is BaseTexture =>
  typeof (source as BaseTexture).getInternalTexture === "function";

// A material, a mesh and a file have a name too, but come from a class.
const isSaved = (source: SavedTexture): boolean =>
  typeof source.name === "string" && source.constructor?.name === "Object";

export function texture({ help }: { help: string }): Parameter<TextureSource | null> {
  const takes = "a texture, a URL or null";
  return {
    help,
    takes,
    shape: { kind: "texture" },
    default: null,
    read: (input, path) =>
      input === null || (typeof input === "string" ? input !== "" : isLive(input) || isSaved(input))
        ? input
        : refuse(path, takes, input),
    save: (value) => (value !== null && isLive(value) ? saveTexture(value) : value),
  };
}

/** Holds the texture for an option's current source. Checking options loads nothing; this does, on first use. */
export class TextureSlot {
  private source: TextureSource | null = null;
  private texture: BaseTexture | null = null;

  constructor(private readonly scene: Scene) {}

  get(source: TextureSource | null): BaseTexture | null {
    if (source !== this.source) {
      this.dispose();
      this.source = source;
      this.texture = (source && this.load(source)) || null;
    }
    return this.texture;
  }

  dispose(): void {
    if (this.texture !== this.source) this.texture?.dispose();
    this.source = this.texture = null;
  }

  private load(source: TextureSource): BaseTexture | null {
    if (typeof source === "string") return new Texture(source, this.scene);
    return isLive(source) ? source : loadTexture(source, this.scene);
  }
}

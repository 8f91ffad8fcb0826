import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { TextureSlot, type TextureSource } from "../../options/texture.js";

/** The textures that scale line widths. Those that the library loads are shared, and last as long as it draws ink. */
export class WidthMaps {
  private readonly loaded = new Map<string, TextureSlot>();
  private readonly slots = new WeakMap<object, TextureSlot>();

  constructor(private readonly scene: Scene) {}

  get(source: TextureSource | null): BaseTexture | null {
    if (source === null) return null;
    const slot =
      (typeof source === "string" ? this.loaded.get(source) : this.slots.get(source)) ?? new TextureSlot(this.scene);
    const texture = slot.get(source);
    if (typeof source !== "string") this.slots.set(source, slot);
    if (texture !== source) this.loaded.set(typeof source === "string" ? source : `#${texture?.uniqueId}`, slot);
    return texture;
  }

  dispose(): void {
    for (const slot of this.loaded.values()) slot.dispose();
    this.loaded.clear();
  }
}

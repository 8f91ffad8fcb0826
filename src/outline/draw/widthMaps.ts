import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isLive, TextureSlot, type TextureSource } from "../../options/texture.js";
import type { Lines } from "../lines.js";

/** The textures that scale line widths. Those that the library loads are shared, and last while a line names them. */
export class WidthMaps {
  private readonly loaded = new Map<TextureSource, TextureSlot>();

  constructor(private readonly scene: Scene) {}

  get(source: TextureSource | null): BaseTexture | null {
    if (source === null || isLive(source)) return source;
    if (!this.loaded.has(source)) this.loaded.set(source, new TextureSlot(this.scene));
    return this.loaded.get(source)!.get(source);
  }

  /** Frees those that no line names any more. */
  collect(lines: Lines): void {
    if (!lines.hasChanged || this.loaded.size === 0) return;
    lines.hasChanged = false;
    const unused = new Set(this.loaded.keys());
    for (const entry of lines.entries) {
      for (const source of entry.widthTextures) unused.delete(source);
      if (unused.size === 0) return;
    }
    for (const source of unused) {
      this.loaded.get(source)!.dispose();
      this.loaded.delete(source);
    }
  }

  dispose(): void {
    for (const slot of this.loaded.values()) slot.dispose();
    this.loaded.clear();
  }
}

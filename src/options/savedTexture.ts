import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { DecodeBase64ToBinary, EncodeArrayBufferToBase64 } from "@babylonjs/core/Misc/stringTools.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { rawTexelsOf } from "../engine/savingInternals.js";

/** What `texture.serialize()` returns, with the data of a `RawTexture`, which Babylon leaves out. */
export type SavedTexture = {
  readonly name: string;
  /** What a relative `name` is relative to. */
  readonly rootUrl?: string;
  readonly texels?: { base64: string; width: number; height: number; format: number; type: number };
};

/** By Babylon's texture type: bytes, floats and half floats. */
const TEXEL_ARRAYS = [Uint8Array, Float32Array, Uint16Array];

export function saveTexture(texture: BaseTexture): SavedTexture {
  const { name } = texture;
  // Babylon saves no texture that has no name.
  texture.name ||= "texture";
  const saved = texture.serialize();
  texture.name = name;
  const data = rawTexelsOf(texture);
  if (data) {
    const { width, height, format, type } = texture.getInternalTexture()!;
    saved.texels = { base64: EncodeArrayBufferToBase64(data), width, height, format, type };
  }
  return saved;
}

export function loadTexture(saved: SavedTexture, scene: Scene): BaseTexture | null {
  if (!saved.texels) return Texture.Parse(saved, scene, saved.rootUrl ?? "");
  const { base64, width, height, format, type } = saved.texels;
  const { noMipmap, invertY, samplingMode } = saved as unknown as Texture;
  const data = new TEXEL_ARRAYS[type](DecodeBase64ToBinary(base64));
  const create = (): Texture =>
    new RawTexture(data, width, height, format, scene, !noMipmap, invertY, samplingMode, type);
  return SerializationHelper.Parse(create, saved, scene);
}

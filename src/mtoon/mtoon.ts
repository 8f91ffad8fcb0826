import type { Color3 } from "@babylonjs/core/Maths/math.color.js";

/** A texture of the file, and how it lies on the mesh. */
export interface MapReference {
  /** The field that names it. */
  readonly field: string;
  readonly index: number;
  readonly texCoord: number;
  readonly offset: readonly number[];
  readonly scale: readonly number[];
  readonly rotation: number;
}

/** The maps that hold colours. */
export const COLOR_MAPS = ["base", "shade", "emissive", "matcap", "rim"] as const;

/** What a map is for. */
export type MapName = (typeof COLOR_MAPS)[number] | "normal" | "shift" | "outlineWidth" | "uvMask";

/** One material of either version, checked and complete, in the terms of MToon 1.0. Colours are linear. */
export interface MToon {
  /** One of VRM 0.x's unlit shaders, which share MToon's alpha modes and queue. It has a base colour and no more. */
  readonly isUnlit: boolean;
  readonly alphaMode: "OPAQUE" | "MASK" | "BLEND";
  readonly alphaCutoff: number;
  readonly transparentWithZWrite: boolean;
  readonly renderQueueOffset: number;
  readonly doubleSided: boolean;
  readonly baseColor: Color3;
  readonly alpha: number;
  readonly normalScale: number;
  readonly emissive: Color3;
  readonly shadeColor: Color3;
  readonly shadingShift: number;
  readonly shadingShiftScale: number;
  readonly shadingToony: number;
  readonly giEqualization: number;
  readonly matcapColor: Color3;
  readonly rimColor: Color3;
  readonly rimFresnelPower: number;
  readonly rimLift: number;
  readonly rimLightingMix: number;
  readonly outlineWidthMode: "none" | "worldCoordinates" | "screenCoordinates";
  readonly outlineWidth: number;
  readonly outlineColor: Color3;
  readonly outlineLightingMix: number;
  readonly scrollX: number;
  readonly scrollY: number;
  readonly rotationSpeed: number;
  readonly maps: Readonly<Partial<Record<MapName, MapReference>>>;
  /** The two versions read these maps from different channels. */
  readonly channels: { readonly outlineWidth: "r" | "g"; readonly uvMask: "r" | "b" };
}

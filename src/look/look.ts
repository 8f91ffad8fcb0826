import type { Material } from "@babylonjs/core/Materials/material.js";
import { defineLiveOptions, type LiveOptions } from "../options/live.js";
import { shadingParameters, type ShadingOptions } from "../shading/parameters.js";
import { Follower } from "./follower.js";
import {
  type LookFile,
  lookParameters,
  type LookValues,
  parseLook,
  readLook,
  saveLook,
  type ToonOptions,
} from "./parameters.js";
import { whySkipped } from "./settings.js";
import { Targets, type ToonTarget } from "./targets.js";

/** A material that a look could not shade. Its meshes still get ink. */
export interface SkippedMaterial {
  readonly material: Material;
  readonly reason: string;
}

// The option properties are defined from the declarations, in the class's static block.
const Base = class {} as new () => LiveOptions<Pick<ToonOptions, keyof ShadingOptions | "outline">, LookValues>;

/**
 * Toon shading and ink over some targets, as one layer that can be changed and taken off. Made by `applyToon`.
 * Each shading option, and `outline`, is also a live property: `look.bands = 3`.
 */
export class Look extends Base {
  static {
    const fields = { ...shadingParameters.fields, outline: lookParameters.fields.outline };
    // An animation may outlive the look, and must not throw in the render loop.
    defineLiveOptions(
      this.prototype,
      fields,
      (look) => look.follower.coverage.values,
      (look, options) => look.isDisposed || look.set(options),
    );
  }

  private readonly follower: Follower;

  /** @internal */
  constructor(targets: Targets, values: LookValues) {
    super();
    this.follower = new Follower(targets, values);
  }

  /** The materials that take no plugin, each with the reason. Their meshes still get ink. */
  get skipped(): SkippedMaterial[] {
    this.follower.catchUp();
    return this.follower.coverage.shadedMaterials.flatMap((material) => {
      const reason = whySkipped(material);
      return reason ? { material, reason } : [];
    });
  }

  /** True after `dispose`, and once the last target has been disposed. */
  get isDisposed(): boolean {
    return this.follower.isReleased;
  }

  /** Merges options over the current ones, nested objects too. A `preset` starts again from that preset. */
  set(options: ToonOptions | string): void {
    if (this.isDisposed) throw new Error("babylon-toon: This look has been disposed. Call applyToon for a new one.");
    const parsed = parseLook(options);
    this.follower.show(readLook(parsed, this.follower.coverage.values), parsed);
  }

  /** The look file that `JSON.stringify(look)` writes and `applyToon` takes back. It leaves `exclude` out. */
  toJSON(): LookFile {
    return saveLook(this.follower.coverage.values);
  }

  /** Takes the look off, leaving what other looks and the user's own settings give. */
  dispose(): void {
    // A clone made since the last frame carries the look too.
    this.follower.catchUp();
    this.follower.release();
  }
}

/**
 * Gives the target toon shading and ink outlines.
 * @param target A scene, an asset container, a node with its descendants, a material, or an array of them.
 * @param options Options, or the text of a look file. Bad ones throw, and nothing changes.
 */
export function applyToon(target: ToonTarget, options: ToonOptions | string = {}): Look {
  return new Look(new Targets(target), readLook(parseLook(options)));
}

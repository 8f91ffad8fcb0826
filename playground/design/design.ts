import type { PresetName, ToonOptions } from "babylon-toon";
import { type LookValues, readLook } from "../../src/look/parameters.js";
import { recipeFor } from "./recipe.js";

/** What an edit applies to: the name of a material, or null for the whole scene. */
export type Scope = string | null;

/** The scene's look, and the overrides of single materials. It never changes, and is always valid. */
export class Design {
  private readonly values: LookValues;

  /** @param overrides By material name. Each merges over the scene's look, unless it names a preset. */
  constructor(
    readonly look: ToonOptions = {},
    readonly overrides: ReadonlyMap<string, ToonOptions> = new Map(),
  ) {
    this.values = readLook(look);
    for (const name of overrides.keys()) this.valuesOf(name);
  }

  valuesOf(scope: Scope): LookValues {
    const override = scope !== null && this.overrides.get(scope);
    return override ? readLook(override, this.values) : this.values;
  }

  presetOf(scope: Scope): PresetName {
    return (scope === null ? undefined : this.overrides.get(scope)?.preset) ?? this.look.preset ?? "default";
  }

  /** The options that give `applyToon` the look of a scope, with nothing under them. */
  optionsOf(scope: Scope): ToonOptions {
    return recipeFor(this.valuesOf(scope), this.presetOf(scope));
  }

  /** The design with a change merged in, as by `look.set`. A bad change throws. */
  edited(scope: Scope, change: ToonOptions): Design {
    const values = readLook(change, this.valuesOf(scope));
    if (scope === null) return new Design(recipeFor(values, change.preset ?? this.presetOf(null)), this.overrides);
    const preset = change.preset ?? this.overrides.get(scope)?.preset;
    const override = preset ? { preset, ...recipeFor(values, preset) } : recipeFor(values, this.values);
    return new Design(this.look, new Map(this.overrides).set(scope, override));
  }

  withoutOverride(name: string): Design {
    return new Design(this.look, new Map([...this.overrides].filter(([other]) => other !== name)));
  }
}

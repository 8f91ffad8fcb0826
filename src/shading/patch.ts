import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.pure.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { inLanguage } from "../engine/dialect.js";

/**
 * A text in Babylon's shaders, the same in both languages, and the code that replaces it. `$&` keeps the text.
 * A pattern in the place of the text marks a refinement, which a shader may do without.
 */
export type Patch = readonly [find: string | RegExp, replacement: string];

/** Puts code at one of Babylon's named hooks. */
export const atHook = (name: string, code: string): Patch => [`#define CUSTOM_${name}\n`, `${code}\n$&`];

/** Applies every patch, at every match. If a text has no match, it says so and applies none. */
export function applyPatches(code: string, language: number, patches: readonly Patch[]): string {
  const missing = patches.flatMap(([find]) =>
    typeof find === "string" && !code.includes(find) ? `"${find.trim()}"` : [],
  );
  if (missing.length > 0) {
    Logger.Error(
      `babylon-toon: A shader of Babylon.js ${AbstractEngine.Version} lacks the patch point ${missing.join(" and ")}, ` +
        "so its material is drawn without toon shading. Use a Babylon.js version that babylon-toon supports.",
    );
    return code;
  }
  return patches.reduce((text, [find, replacement]) => text.replaceAll(find, inLanguage(language, replacement)), code);
}

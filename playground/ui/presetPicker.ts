import { PRESETS, type ToonOptions } from "babylon-toon";

/** Every choice by its label. `null` is the scene as Babylon draws it. */
const CHOICES: [string, ToonOptions | null][] = [
  ["Original", null],
  ["Default", {}],
  ...(Object.keys(PRESETS) as (keyof typeof PRESETS)[])
    .filter((preset) => preset !== "default")
    .map((preset): [string, ToonOptions] => [preset, { preset }]),
];

/** Fills the container with a radio button for each look, and picks the default one. */
export function createPresetPicker(container: HTMLElement, onPick: (options: ToonOptions | null) => void): void {
  for (const [name, options] of CHOICES) {
    const input = Object.assign(document.createElement("input"), { type: "radio", name: "preset" });
    input.addEventListener("change", () => onPick(options));
    container.appendChild(document.createElement("label")).append(input, name);
    if (name === "Default") input.click();
  }
}

/** The call that gives a look. */
export function codeFor(options: ToonOptions | null): string {
  if (!options) return "look.dispose();";
  return options.preset ? `applyToon(scene, {\n  preset: "${options.preset}",\n});` : "applyToon(scene);";
}

import { type PresetName, PRESETS } from "babylon-toon";
import { create } from "./dom.js";

/** Fills the container with a thumbnail for each preset. Returns the function that marks one as chosen. */
export function createPresetPicker(
  container: HTMLElement,
  onPick: (preset: PresetName) => void,
): (preset: PresetName) => void {
  const inputs = (Object.keys(PRESETS) as PresetName[]).map((preset) => {
    // A click, not a change: picking the same preset again drops the edits.
    const input = create("input", { type: "radio", name: "preset", value: preset, onclick: () => onPick(preset) });
    const thumbnail = create("img", { src: `thumbnails/${preset}.jpg`, alt: "" });
    container.append(create("label", {}, input, thumbnail, create("span", {}, preset)));
    return input;
  });
  return (preset) => inputs.forEach((input) => (input.checked = input.value === preset));
}

import type { ToonOptions } from "babylon-toon";
import { GUI } from "lil-gui";
import { lookParameters, type LookValues } from "../../src/look/parameters.js";
import type { Fields } from "../../src/options/parameter.js";
import { addControl, type Refresh } from "./controls.js";

/** Fills the container with a control for every option of a look. */
export function createOptionsPanel(
  container: HTMLElement,
  values: () => LookValues,
  edit: (change: ToonOptions) => void,
): Refresh {
  const gui = new GUI({ container, title: "Options" });
  const [line, light, effects, avatars] = ["Line", "Light", "Effects", "MToon"].map((title) => gui.addFolder(title));
  const refreshes = Object.entries(lookParameters.fields as Fields)
    // Presets have their thumbnails, and the version belongs to files.
    .filter(([name]) => !["preset", "version"].includes(name))
    .map(([path, parameter]) => {
      const ownFolder = { outline: line, replaceAuthored: avatars }[path];
      const folder = ownFolder ?? (parameter.shape.kind === "group" ? effects : light);
      const get = () => values()[path as keyof LookValues];
      return addControl(folder, { path, get, set: (value) => edit({ [path]: value }) }, parameter);
    });
  return () => refreshes.forEach((refresh) => refresh());
}

import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import type { IInspectable } from "@babylonjs/core/Misc/iInspectable.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { AnyParameter, Fields } from "../options/parameter.js";
import { optionsAt, optionsIn, valueAt } from "../options/paths.js";

// The members of Babylon's InspectableType.
const [CHECKBOX, SLIDER, VECTOR, COLOR, TEXT, CHOICE, FILE] = [0, 1, 2, 4, 5, 7, 9];

// The underscore keeps these properties out of Babylon's clones.
const PREFIX = "_toon:";

/** A control of the Inspector, and how an option's value goes to it and comes back. */
interface Control {
  settings: Omit<IInspectable, "label" | "propertyName">;
  show?(value: never): unknown;
  take?(shown: never): unknown;
}

function controlFor(parameter: AnyParameter, set: (value: unknown) => void): Control | undefined {
  const { shape } = parameter;
  switch (shape.kind) {
    case "number": {
      // With no range, the Inspector shows a field alone. That suits a range too wide to slide over.
      const range = shape.max - shape.min <= 360 && { min: shape.min, max: shape.max };
      return { settings: { type: SLIDER, step: shape.integer ? 1 : 0.001, ...range } };
    }
    case "flag":
    case "group":
      return { settings: { type: CHECKBOX }, show: Boolean };
    case "choice":
      return { settings: { type: CHOICE, options: shape.choices.map((label) => ({ label, value: label })) } };
    case "color":
      // The Inspector watches a colour's channels, which it cannot do on a frozen one.
      return { settings: { type: COLOR }, show: (color: Color3) => color.clone() };
    case "vector":
      return { settings: { type: VECTOR }, show: Vector3.FromArray };
    case "either":
      return { settings: { type: TEXT }, show: (value) => JSON.stringify(parameter.save(value)), take: JSON.parse };
    case "texture": {
      const fileCallback = (file: File): void => {
        const reader = new FileReader();
        reader.onload = () => set(reader.result);
        reader.readAsDataURL(file);
      };
      return { settings: { type: FILE, accept: "image/*", fileCallback } };
    }
  }
}

export const isToonRow = (row: IInspectable): boolean => !!row.propertyName?.startsWith(PREFIX);

/** Gives `holder` a property for each option, and returns the rows that show them in the Inspector. */
export function createRows(
  holder: object,
  fields: Fields,
  values: () => unknown,
  change: (options: never) => void,
): IInspectable[] {
  return optionsIn(fields).flatMap(([path, parameter]) => {
    const set = (shown: unknown): void => {
      try {
        change(optionsAt(path, control?.take ? control.take(shown as never) : shown));
      } catch (error) {
        // The Inspector sets a value at each keystroke, and expects no throw.
        Logger.Warn(String(error));
      }
    };
    const control = controlFor(parameter, set);
    if (!control) return [];
    const label = path.join(".");
    // The Inspector draws again whenever it reads a new object, so one value must always show as the same one.
    let last: { value: unknown; shown: unknown } | undefined;
    const get = (): unknown => {
      const value = valueAt(path, values()) ?? parameter.default;
      if (!last || last.value !== value) last = { value, shown: control.show ? control.show(value as never) : value };
      return last.shown;
    };
    Object.defineProperty(holder, PREFIX + label, { configurable: true, get, set });
    return { ...control.settings, label, propertyName: PREFIX + label };
  });
}

import type { Color3 } from "@babylonjs/core";
import type { Controller, GUI, NumberController } from "lil-gui";
import type { AnyParameter, Shape } from "../../src/options/parameter.js";
import { create } from "./dom.js";

/** Where a control reads and writes its option. Inside a group that is off, `get` gives the default. */
export interface Slot {
  /** Such as `rim.color`. */
  readonly path: string;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the declaration says what the value is
  get(): any;
  set(value: unknown): void;
}

/** Makes the controls show their options' current values. */
export type Refresh = () => void;

type ShapeOf<Kind> = Extract<Shape, { kind: Kind }>;

/** `thinBelow` gives `thin below`. */
const labelOf = (path: string) => path.replace(/.*\./, "").replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function addRow(
  gui: GUI,
  slot: Slot,
  help: string,
  add = (bound: object): Controller => gui.add(bound, "value" as never),
) {
  const row = add(Object.defineProperty({}, "value", { get: slot.get, set: slot.set })).name(labelOf(slot.path));
  row.domElement.title = help;
  row.domElement.dataset.option = slot.path;
  return row;
}

/** The field takes the whole declared range. A slider over a wide one would be useless, so it stays near the value. */
function addNumber(gui: GUI, slot: Slot, { help, default: initial }: AnyParameter, shape: ShapeOf<"number">): Refresh {
  const row = addRow(gui, slot, help);
  const slider = create("input", { type: "range", ariaLabel: slot.path, oninput: () => slot.set(+slider.value) });
  row.$widget.prepend(slider);
  const span = shape.max - shape.min;
  let reach = 0;
  return () => {
    const size = Math.abs(slot.get());
    if (reach === 0 || (document.activeElement !== slider && (size > reach || (size > 0 && size < reach / 50)))) {
      const usual = size || Math.abs(initial);
      reach = 5 * usual || 0.2;
      const fitsWhole = span <= 20 || (span <= 360 && (usual === 0 || 4 * reach >= span));
      const [min, max] = fitsWhole ? [shape.min, shape.max] : [Math.max(shape.min, -reach), Math.min(shape.max, reach)];
      const step = shape.integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100));
      Object.assign(slider, { min, max, step });
      // Not explicit, it rounds no typed value, and an arrow key moves by ten of it.
      (row as NumberController).step(shape.integer ? 1 : step / 10, shape.integer);
    }
    slider.value = slot.get();
    row.updateDisplay();
  };
}

function addTexture(gui: GUI, slot: Slot, help: string): Refresh {
  const picker = create("input", { type: "file", accept: "image/*", hidden: true });
  picker.addEventListener("change", () => {
    const reader = new FileReader();
    // As a data URL, the picture travels in the look file and the code.
    reader.onload = () => slot.set(reader.result);
    reader.readAsDataURL(picker.files![0]);
    picker.value = "";
  });
  const button = create("button", { type: "button", onclick: () => (slot.get() ? slot.set(null) : picker.click()) });
  addRow(gui, { ...slot, get: () => "" }, help).$widget.replaceChildren(button, picker);
  return () => {
    button.textContent = slot.get() ? "Remove" : "Choose…";
    button.ariaLabel = `${button.textContent} ${slot.path}`;
  };
}

const itemOf = (slot: Slot, key: string | number, fallback: unknown): Slot => ({
  path: `${slot.path}.${key}`,
  get: () => Object(slot.get())[key] ?? fallback,
  set: (value) =>
    slot.set(typeof key === "number" ? Object.assign([...slot.get()], { [key]: value }) : { [key]: value }),
});

const all =
  (refreshes: Refresh[]): Refresh =>
  () =>
    refreshes.forEach((refresh) => refresh());

/** A folder with no title, which shows while `isShown`. Its controls are made when it first does. */
function addNested(gui: GUI, isShown: () => boolean, fill: (folder: GUI) => Refresh): Refresh {
  const folder = gui.addFolder("");
  folder.domElement.classList.add("nested");
  let refresh: Refresh | undefined;
  return () => {
    folder.show(isShown());
    if (isShown()) (refresh ??= fill(folder))();
  };
}

function addGroup(gui: GUI, slot: Slot, help: string, { fields, switchable }: ShapeOf<"group">): Refresh {
  const addFields = (folder: GUI) =>
    all(Object.entries(fields).map(([name, field]) => addControl(folder, itemOf(slot, name, field.default), field)));
  if (!switchable) return addFields(gui);
  const row = addRow(gui, { ...slot, get: () => !!slot.get() }, help);
  row.domElement.classList.add("switch");
  return all([() => row.updateDisplay(), addNested(gui, slot.get, addFields)]);
}

/** The bands: a count, and the steps of an explicit list. A new count spreads them evenly. */
function addBands(gui: GUI, slot: Slot, { alternatives: [count, list] }: ShapeOf<"either">): Refresh {
  const { item, maxLength } = list.shape as ShapeOf<"list">;
  const steps = (): object[] => {
    const bands = slot.get();
    const even = (_: unknown, i: number) => ({ upTo: (i + 1) / bands, level: (i + 1) / bands });
    return typeof bands === "number" ? Array.from({ length: bands }, even) : bands;
  };
  const stepAt = (i: number): Slot => ({
    path: `${slot.path}.${i}`,
    get: () => steps()[i],
    set: (change) => slot.set(steps().map((step, j) => (j === i ? { ...step, ...(change as object) } : step))),
  });
  return all([
    addControl(gui, { ...slot, get: () => steps().length }, count),
    ...Array.from({ length: maxLength }, (_, i) =>
      addNested(
        gui,
        () => i < steps().length,
        (folder) => {
          const refresh = addControl(folder, stepAt(i), item);
          // The last band runs to the end, so it has no edge to move.
          return all([refresh, () => folder.controllers[0].show(i < steps().length - 1)]);
        },
      ),
    ),
  ]);
}

/** Adds the controls for one option, as its declaration describes it. */
export function addControl(gui: GUI, slot: Slot, parameter: AnyParameter): Refresh {
  const { shape, help } = parameter;
  const showing = (row: Controller) => () => void row.updateDisplay();
  switch (shape.kind) {
    case "number":
      return addNumber(gui, slot, parameter, shape);
    case "flag":
      return showing(addRow(gui, slot, help));
    case "choice":
      return showing(addRow(gui, slot, help, (bound) => gui.add(bound, "value" as never, shape.choices as never)));
    case "color": {
      const get = () => (slot.get() as Color3).clampToRef(0, 1, slot.get().clone()).toHexString().toLowerCase();
      return showing(addRow(gui, { ...slot, get }, help, (bound) => gui.addColor(bound, "value" as never)));
    }
    case "vector": {
      const axis = { kind: "number", min: -1, max: 1, integer: false } as const;
      return all(
        [..."xyz"].map((name, i) =>
          addNumber(gui, { ...itemOf(slot, i, 0), path: `${slot.path}.${name}` }, parameter, axis),
        ),
      );
    }
    case "texture":
      return addTexture(gui, slot, help);
    case "group":
      return addGroup(gui, slot, help, shape);
    case "either":
      return addBands(gui, slot, shape);
    default:
      // A function can only be given in code.
      return () => {};
  }
}

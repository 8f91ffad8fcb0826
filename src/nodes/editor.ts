import { editableInPropertyPage, type IEditablePropertyOption } from "@babylonjs/core/Decorators/nodeDecorator.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Fields, Shape } from "../options/parameter.js";
import { optionsAt, optionsIn, valueAt } from "../options/paths.js";
import { defineName } from "../shading/shaderInputs.js";
import type { ToonBlock } from "./toonBlock.js";

// The members of Babylon's PropertyTypeForEdition, a const enum, that this editor can draw.
const [BOOLEAN, FLOAT, INT, LIST] = [0, 1, 2, 5];

/** A control of the editor, and how an option's value goes to it and comes back. */
interface Control {
  type: number;
  part?: string;
  settings?: IEditablePropertyOption;
  show?(value: unknown): unknown;
  take?(shown: number, value: unknown): unknown;
}

const numbersOf = (value: unknown): number[] => (Array.isArray(value) ? [...value] : (value as Color3).asArray());

const parts = (names: string, min: number): Control[] =>
  [...names].map((name, i) => ({
    type: FLOAT,
    part: name,
    settings: { min, max: 1 },
    show: (value) => numbersOf(value)[i],
    take: (shown, value) => Object.assign(numbersOf(value), { [i]: shown }),
  }));

function controlsFor(shape: Shape): Control[] {
  switch (shape.kind) {
    case "number":
      // A slider has a hundred steps, too few for a wide range.
      return [{ type: FLOAT, settings: shape.max - shape.min > 20 ? {} : shape }];
    case "flag":
    case "group":
      return [{ type: BOOLEAN, show: Boolean }];
    case "color":
      return parts("rgb", 0);
    case "vector":
      return parts("xyz", -1);
    case "either":
      return [{ type: INT, show: (bands) => (Array.isArray(bands) ? bands.length : bands) }];
    case "choice":
      return [
        {
          type: LIST,
          settings: { options: shape.choices.map((label, value) => ({ label, value })) },
          show: (name) => shape.choices.indexOf(name as string),
          take: (index) => shape.choices[index],
        },
      ];
    default:
      // A texture is picked in an ImageSourceBlock.
      return [];
  }
}

/** Gives a class of block controls in the Node Material Editor for each option, as `@editableInPropertyPage` would. */
export function showInEditor(type: { prototype: ToonBlock }, fields: Fields): void {
  const metadata = {};
  Object.defineProperty(type, (Symbol as unknown as { metadata: symbol }).metadata, { value: metadata });
  for (const [path, { shape, default: initial }] of optionsIn(fields)) {
    const valueOf = (block: ToonBlock): unknown => valueAt(path, block.options) ?? initial;
    const section = path.length > 1 || shape.kind === "group" ? defineName(path[0]).replace("_", " ") : "PROPERTIES";
    for (const { type: kind, part = [], settings, show, take } of controlsFor(shape)) {
      const name = `editor:${path.concat(part).join(".")}`;
      Object.defineProperty(type.prototype, name, {
        get(this: ToonBlock) {
          return show ? show(valueOf(this)) : valueOf(this);
        },
        set(this: ToonBlock, shown: number) {
          try {
            this.set(optionsAt(path, take ? take(shown, valueOf(this)) : shown));
          } catch (error) {
            // The editor sets a value at each keystroke, and expects no throw.
            Logger.Warn(String(error));
          }
        },
      });
      const label = path
        .slice(Number(path.length > 1))
        .concat(part)
        .join(" ");
      const describe = editableInPropertyPage(label, kind, section, { ...settings, notifiers: { update: true } });
      describe(undefined, { name, metadata } as never);
    }
  }
}

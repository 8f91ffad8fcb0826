import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { type Parameter, refuse } from "./parameter.js";
import { suggest } from "./suggest.js";

interface NumberDeclaration {
  default: number;
  min: number;
  max: number;
  integer?: boolean;
  help: string;
}

export function number({ min, max, integer = false, ...declaration }: NumberDeclaration): Parameter<number> {
  const takes = `${integer ? "a whole number" : "a number"} from ${min} to ${max}`;
  return {
    ...declaration,
    takes,
    shape: { kind: "number", min, max, integer },
    read: (input, path) =>
      typeof input === "number" && input >= min && input <= max && (!integer || Number.isInteger(input))
        ? input
        : refuse(path, takes, input),
    save: (value) => value,
  };
}

export function flag(declaration: { default: boolean; help: string }): Parameter<boolean> {
  const takes = "true or false";
  return {
    ...declaration,
    takes,
    shape: { kind: "flag" },
    read: (input, path) => (typeof input === "boolean" ? input : refuse(path, takes, input)),
    save: (value) => value,
  };
}

export function choice<const Name extends string>(declaration: {
  choices: readonly Name[];
  default: NoInfer<Name>;
  help: string;
}): Parameter<Name> {
  const { choices, help } = declaration;
  const takes = `one of ${choices.map((name) => `"${name}"`).join(", ")}`;
  return {
    help,
    default: declaration.default,
    takes,
    shape: { kind: "choice", choices },
    read: (input, path) => (choices.includes(input) ? input : refuse(path, takes + suggest(input, choices), input)),
    save: (value) => value,
  };
}

/** A colour as seen on screen: a `Color3`, a hex string, or the three numbers that a look file may hold. */
export type ColorInput = Color3 | string | readonly [number, number, number];

function channelsOf(input: ColorInput): readonly unknown[] {
  if (typeof input === "string") {
    const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(input.trim())?.[1] ?? "";
    const pairs = (digits.length === 3 ? digits.replace(/./g, "$&$&") : digits).match(/../g) ?? [];
    return pairs.map((pair) => parseInt(pair, 16) / 255);
  }
  if (Array.isArray(input)) return input;
  const { r, g, b } = Object(input) as Partial<Color3>;
  return [r, g, b];
}

export function color(declaration: { default: string; help: string }): Parameter<Color3, ColorInput> {
  const takes = 'a Color3 or a hex string such as "#1a1020"';
  const read = (input: ColorInput, path: string): Color3 => {
    const channels = channelsOf(input);
    if (channels.length !== 3 || !channels.every((channel) => Number.isFinite(channel) && Number(channel) >= 0)) {
      refuse(path, takes, input);
    }
    // Frozen, so that an edit in place fails loudly: values are shared, and nothing would notice the change.
    return Object.freeze(Color3.FromArray(channels as number[])) as Color3;
  };
  return {
    help: declaration.help,
    default: read(declaration.default, "default"),
    takes,
    shape: { kind: "color" },
    read,
    save(value) {
      const hex = value.toHexString().toLowerCase();
      return hex.length === 7 && read(hex, "").equals(value) ? hex : value.asArray();
    },
  };
}

/** A direction: a `Vector3`, or its three numbers. */
export type DirectionInput = { readonly x: number; readonly y: number; readonly z: number } | readonly number[];

export function direction(declaration: {
  default: readonly number[];
  help: string;
}): Parameter<readonly number[], DirectionInput> {
  const takes = "a Vector3 or three numbers, not all zero";
  return {
    ...declaration,
    takes,
    shape: { kind: "vector", size: 3 },
    read(input, path) {
      const { x, y, z } = Object(input);
      const parts: number[] = Array.isArray(input) ? [...input] : [x, y, z];
      const isDirection = parts.length === 3 && parts.every(Number.isFinite) && parts.some(Boolean);
      return isDirection ? Object.freeze(parts) : refuse(path, takes, input);
    },
    save: (value) => value,
  };
}

/** A number from 0 to 1. */
export const share = (initial: number, help: string): Parameter<number> =>
  number({ default: initial, min: 0, max: 1, help });

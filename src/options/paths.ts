import type { AnyParameter, Fields } from "./parameter.js";

/** An option at any depth, such as `["rim", "color"]`. */
export type Path = readonly string[];

/** Every option, each group before its fields. */
export const optionsIn = (fields: Fields, parent: Path = []): [Path, AnyParameter][] =>
  Object.entries(fields).flatMap(([key, parameter]) => {
    const path = [...parent, key];
    return [[path, parameter], ...(parameter.shape.kind === "group" ? optionsIn(parameter.shape.fields, path) : [])];
  });

/** `["rim", "color"]` gives `rimColor`. */
export const nameOf = (path: Path): string => path.join(".").replace(/\.(.)/g, (_, first) => first.toUpperCase());

/** The options that set one path to a value. Like any, they switch on the groups above it. */
export const optionsAt = (path: Path, value: unknown): never =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value) as never;

/** The value at a path, or undefined inside a group that is switched off. */
export const valueAt = (path: Path, values: unknown): unknown =>
  path.reduce((outer, key) => Object(outer)[key], values);

/** Some of the fields. */
export const without = (fields: Fields, names: readonly string[]): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));

import { Logger } from "@babylonjs/core/Misc/logger.js";

/** Whether a JSON value is an object with named fields. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Keeps a number within a range. */
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

const ABSENT = {};

// What a 32-bit float holds.
const isNumber = (value: unknown): value is number => typeof value === "number" && Math.abs(value) < 3e38;

/** Tells the user what is wrong with a material. */
export function report(material: string, fault: string): void {
  Logger.Warn(`babylon-toon: MToon material "${material}": ${fault}`);
}

/** An object in a material's JSON. A malformed field gets a warning that names it and the material, and a sound value. */
export class Block {
  constructor(
    private readonly material: string,
    private readonly fields: Record<string, unknown>,
    private readonly path = "",
  ) {}

  has(name: string): boolean {
    return this.fields[name] !== undefined;
  }

  /** A nested object, which is empty if it is absent. */
  block(name: string): Block {
    return new Block(this.material, this.read(name, ABSENT, "an object", isObject), `${this.path}${name}.`);
  }

  number(name: string, initial: number, min = -Infinity, max = Infinity): number {
    const value = this.read(name, initial, "a number", isNumber);
    const nearest = clamp(value, min, max);
    // Exporters write floats that are a rounding away from their limit.
    if (Math.abs(value - nearest) > 1e-4) this.warn(name, `a number from ${min} to ${max}`, `${nearest} is used`);
    return nearest;
  }

  share(name: string, initial: number): number {
    return this.number(name, initial, 0, 1);
  }

  /** At least as many numbers as `initial` has. */
  numbers(name: string, initial: readonly number[]): readonly number[] {
    const isList = (value: unknown): boolean =>
      Array.isArray(value) && value.length >= initial.length && value.every(isNumber);
    return this.read(name, initial, `${initial.length} numbers`, isList);
  }

  flag(name: string): boolean {
    return this.read(name, false, "true or false", (value) => typeof value === "boolean");
  }

  /** One of the choices, of which the first is the default. */
  choice<const Choice>(name: string, choices: readonly Choice[]): Choice {
    const takes = `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`;
    return this.read(name, choices[0], takes, (value) => choices.includes(value as Choice));
  }

  /** Where a field is in the material, for a message. */
  pathOf(name: string): string {
    return this.path + name;
  }

  /** An index into the file's `count` textures. */
  texture(name: string, count: number): number | undefined {
    const isIndex = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0 && Number(value) < count;
    return this.read(name, undefined, `the index of one of the file's ${count} textures`, isIndex);
  }

  /** Warns if this object is in the file without a field that it must have. */
  require(name: string): void {
    if (this.fields !== ABSENT && !this.has(name)) report(this.material, `"${this.path}${name}" is missing.`);
  }

  private read<Value>(name: string, initial: Value, takes: string, isSound: (value: unknown) => boolean): Value {
    if (!this.has(name)) return initial;
    if (isSound(this.fields[name])) return this.fields[name] as Value;
    this.warn(name, takes, "It is ignored");
    return initial;
  }

  private warn(name: string, takes: string, outcome: string): void {
    report(
      this.material,
      `"${this.path}${name}" takes ${takes}, not ${JSON.stringify(this.fields[name]).slice(0, 60)}. ${outcome}.`,
    );
  }
}

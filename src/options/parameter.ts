/** Anything `JSON.stringify` writes whole. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** What a parameter takes, as data: controls, the JSON Schema and the options page are generated from it. */
export type Shape =
  | { readonly kind: "number"; readonly min: number; readonly max: number; readonly integer: boolean }
  | { readonly kind: "flag" }
  | { readonly kind: "choice"; readonly choices: readonly string[] }
  | { readonly kind: "color" }
  | { readonly kind: "vector"; readonly size: number }
  | { readonly kind: "texture" }
  | { readonly kind: "function" }
  | { readonly kind: "list"; readonly item: AnyParameter; readonly maxLength: number }
  | { readonly kind: "either"; readonly alternatives: readonly AnyParameter[] }
  | { readonly kind: "group"; readonly fields: Fields; readonly switchable: boolean };

/**
 * The one declaration of an option. `Input` is what users may write; `Value` is the checked form, which is never
 * changed in place and is itself a valid input.
 */
export interface Parameter<Value, Input = Value> {
  /** One line for the options page and for tooltips. */
  readonly help: string;
  /** What the parameter takes, in words that complete "… takes". */
  readonly takes: string;
  readonly shape: Shape;
  readonly default: Value;
  /** Checks `input` and merges it over `current`. Throws an error that names `path`, and changes nothing. */
  read(input: Input, path: string, current?: Value): Value;
  /** The JSON that `read` takes back. */
  save(value: Value): Json;
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- parameters both take and give their types
export type AnyParameter = Parameter<any, any>;
export type Fields = Readonly<Record<string, AnyParameter>>;
export type ValueOf<P extends AnyParameter> = P["default"];
export type InputOf<P extends AnyParameter> = Parameters<P["read"]>[0];

function describe(input: unknown): string {
  if (typeof input === "string") return JSON.stringify(input.slice(0, 60));
  if (Array.isArray(input)) return `a list of ${input.length}`;
  if (typeof input === "function") return "a function";
  return typeof input === "object" && input !== null ? "an object" : String(input);
}

/** Throws the error for an option that was given something it does not take. */
export function refuse(path: string, takes: string, input: unknown): never {
  const subject = path ? `Option "${path}" takes` : "The options must be";
  throw new Error(`babylon-toon: ${subject} ${takes}, not ${describe(input)}.`);
}

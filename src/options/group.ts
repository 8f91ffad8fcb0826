import { type Fields, type InputOf, type Json, type Parameter, refuse, type ValueOf } from "./parameter.js";
import { suggest } from "./suggest.js";

export type Values<F extends Fields> = { readonly [Name in keyof F]: ValueOf<F[Name]> };
export type Inputs<F extends Fields> = { readonly [Name in keyof F]?: InputOf<F[Name]> };

/** A parameter made of named parameters. Reading merges: fields left out keep their current values. */
export interface Group<F extends Fields> extends Parameter<Values<F>, Inputs<F>> {
  readonly fields: F;
}

interface GroupDeclaration<F extends Fields> {
  help: string;
  fields: F;
  /** Applies a rule between fields, after each has been checked alone. */
  settle?: (merged: Values<F>, input: Inputs<F>, current: Values<F>, path: string) => Values<F>;
}

const isPlainObject = (input: unknown): boolean => Object.prototype.toString.call(input) === "[object Object]";

const origins = /* @__PURE__ */ new WeakMap<object, object>();

/** The value that this one grew from by merges, or itself if it was read over the defaults. */
export const originOf = (value: object): object => origins.get(value) ?? value;

/** Makes on `target` the changes that turned `from` into `to`, field by field in nested groups too. */
export function withChanges<Value>({ shape }: Parameter<Value, never>, target: Value, from: Value, to: Value): Value {
  if (from === to) return target;
  if (shape.kind !== "group" || !from || !to) return to;
  // A group that is off has no fields to change.
  if (!target) return target;
  const entries = Object.entries(shape.fields).map(([name, field]) => {
    const key = name as keyof Value;
    return [name, withChanges(field, target[key], from[key], to[key])];
  });
  return Object.fromEntries(entries) as Value;
}

export function group<F extends Fields>({ help, fields, settle }: GroupDeclaration<F>): Group<F> {
  const names = Object.keys(fields);
  const mapFields = <T>(map: (name: string) => T): Record<string, T> =>
    Object.fromEntries(names.map((name) => [name, map(name)]));
  const defaults = Object.freeze(mapFields((name) => fields[name].default)) as Values<F>;
  // Thousands of meshes can share one checked value without checking or copying it again.
  const checked = new WeakSet<object>([defaults]);
  const takes = "an object";

  return {
    help,
    takes,
    fields,
    shape: { kind: "group", fields, switchable: false },
    default: defaults,
    read(input, path, current = defaults) {
      if (checked.has(input)) return input as Values<F>;
      if (!isPlainObject(input)) refuse(path, takes, input);
      const prefix = path && `${path}.`;
      const unknown = Object.keys(input).find((name) => !Object.hasOwn(fields, name));
      if (unknown !== undefined) {
        throw new Error(
          `babylon-toon: Unknown option "${prefix}${unknown}"${suggest(unknown, names)}. Known: ${names.join(", ")}.`,
        );
      }
      const merged = mapFields((name) =>
        input[name] === undefined ? current[name] : fields[name].read(input[name], prefix + name, current[name]),
      ) as Values<F>;
      const value = Object.freeze(settle?.(merged, input, current, path) ?? merged) as Values<F>;
      checked.add(value);
      if (current !== defaults) origins.set(value, originOf(current));
      return value;
    },
    save: (value) => mapFields<Json>((name) => fields[name].save(value[name])),
  };
}

/** A group that `false` turns off and `true` turns on. Turned on again, it starts from its defaults. */
export function switchable<F extends Fields>(
  inner: Group<F>,
  { default: isOn }: { default: boolean },
): Parameter<Values<F> | false, Inputs<F> | boolean> & { readonly fields: F } {
  const takes = "true, false or an object";
  const initial = isOn && inner.default;
  return {
    help: inner.help,
    takes,
    fields: inner.fields,
    shape: { kind: "group", fields: inner.fields, switchable: true },
    default: initial,
    read(input, path, current = initial) {
      if (typeof input === "boolean") return input && (current || inner.default);
      return isPlainObject(input) ? inner.read(input, path, current || undefined) : refuse(path, takes, input);
    },
    save: (value) => value && inner.save(value),
  };
}

import type { Fields } from "./parameter.js";

/** Options as properties, which give the checked value and take any input. */
export type LiveOptions<Inputs, Values extends Record<keyof Inputs, unknown>> = {
  -readonly [Name in keyof Inputs]-?: Values[Name] | Inputs[Name];
};

/**
 * Gives an object, or a prototype, a property for each option. A group that is on reads as an object of the same
 * kind, so an `Animation` can drive a path such as `rim.threshold`.
 */
export function defineLiveOptions<Owner extends object>(
  target: Owner,
  fields: Fields,
  valuesOf: (owner: Owner) => unknown,
  change: (owner: Owner, options: never) => void,
): Owner {
  for (const [name, { shape }] of Object.entries(fields)) {
    const read = (owner: Owner): unknown => Object(valuesOf(owner))[name];
    const write = (owner: Owner, value: unknown): void => change(owner, { [name]: value } as never);
    // Babylon blends the animations of a property by the object that holds it, so that object must stay the same.
    const groups = new WeakMap<Owner, object>();
    Object.defineProperty(target, name, {
      enumerable: true,
      get(this: Owner) {
        if (shape.kind !== "group" || !read(this)) return read(this);
        if (!groups.has(this)) {
          const group = defineLiveOptions(
            {},
            shape.fields,
            () => read(this),
            (_, inner) => write(this, inner),
          );
          groups.set(this, group);
        }
        return groups.get(this);
      },
      set(this: Owner, value: unknown) {
        write(this, value);
      },
    });
  }
  return target;
}

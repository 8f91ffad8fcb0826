// The JSON Schema of look files, from the parameter declarations.

const numbers = (count, limits) => ({
  type: "array",
  items: { type: "number", ...limits },
  minItems: count,
  maxItems: count,
});

const BY_KIND = {
  number: ({ min, max, integer }) => ({ type: integer ? "integer" : "number", minimum: min, maximum: max }),
  flag: () => ({ type: "boolean" }),
  choice: ({ choices }) => ({ enum: choices }),
  color: () => ({ anyOf: [{ type: "string", pattern: "^#([0-9a-fA-F]{3}){1,2}$" }, numbers(3, { minimum: 0 })] }),
  vector: ({ size }) => numbers(size),
  texture: () => ({
    anyOf: [
      { type: "null" },
      { type: "string", minLength: 1 },
      { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
    ],
  }),
  list: ({ item, maxLength }) => ({ type: "array", items: schemaOf(item), minItems: 1, maxItems: maxLength }),
  either: ({ alternatives }) => ({ anyOf: alternatives.map(schemaOf) }),
  group: ({ fields, switchable }) => ({
    type: switchable ? ["object", "boolean"] : "object",
    properties: Object.fromEntries(
      Object.entries(fields)
        .filter(([, field]) => field.shape.kind !== "function")
        .map(([name, field]) => [name, schemaOf(field)]),
    ),
    additionalProperties: false,
  }),
};

function schemaOf({ help, shape, default: initial, save }) {
  // A group's fields carry its defaults.
  const defaults = shape.kind === "group" ? shape.switchable && { default: !!initial } : { default: save(initial) };
  return { description: help, ...BY_KIND[shape.kind](shape), ...defaults };
}

export function lookSchema(lookParameters) {
  const schema = schemaOf(lookParameters);
  schema.properties.$schema = { description: "Where this schema is, for editors.", type: "string" };
  return { $schema: "http://json-schema.org/draft-07/schema#", title: "babylon-toon look file", ...schema };
}

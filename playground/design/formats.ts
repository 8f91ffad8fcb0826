import type { ToonOptions } from "babylon-toon";
import { parseLook, readLook, saveLook } from "../../src/look/parameters.js";
import { Design } from "./design.js";
import { nearestPreset, recipeFor } from "./recipe.js";

const LINE_LENGTH = 30;
const LINK_PREFIX = "#look=";

interface WithOverrides {
  look: ToonOptions;
  materials?: Record<string, ToonOptions>;
}

/** JSON as a JavaScript literal, which is also safe inside a script element. */
function literal(value: unknown, indent = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value).replaceAll("<", "\\u003c");
  const isList = Array.isArray(value);
  const items = Object.entries(value).map(([key, item]) => {
    const label = /^[a-z]\w*$/i.test(key) ? key : `[${literal(key)}]`;
    return (isList ? "" : `${label}: `) + literal(item, `${indent}  `);
  });
  const line = isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  if (indent && line.length <= LINE_LENGTH) return line;
  return `${line[0]}\n${items.map((item) => `${indent}  ${item},\n`).join("")}${indent}${line.at(-1)}`;
}

const call = (target: string, options: ToonOptions) =>
  `applyToon(${target}${Object.keys(options).length > 0 ? `, ${literal(options)}` : ""});`;

/** The code that gives a scene this design. */
export function toCode(design: Design): string {
  const overrides = [...design.overrides.keys()].map((name) => call(`named(${literal(name)})`, design.optionsOf(name)));
  if (overrides.length > 0)
    overrides.unshift("\nconst named = (name) =>\n  scene.materials.filter((m) => m.name === name);");
  return ['import { applyToon } from "babylon-toon";\n', call("scene", design.look), ...overrides].join("\n");
}

/** A look file. With overrides, it is `{ look, materials }`: a look file for the scene, and one for each material. */
export function toFile(design: Design): string {
  const look = saveLook(design.valuesOf(null));
  const materials = [...design.overrides.keys()].map((name) => [name, saveLook(design.valuesOf(name))]);
  return JSON.stringify(materials.length > 0 ? { look, materials: Object.fromEntries(materials) } : look, null, 2);
}

export function fromFile(text: string): Design {
  const file = parseLook(text);
  const { look, materials = {} } = "look" in Object(file) ? (file as WithOverrides) : { look: file };
  const values = readLook(look);
  let design = new Design(recipeFor(values, look.preset ?? nearestPreset(values)));
  for (const [name, override] of Object.entries(materials)) design = design.edited(name, override);
  return design;
}

/** The part of a link, from its `#`, that holds the design. */
export function toHash({ look, overrides }: Design): string {
  const file = overrides.size > 0 ? { look, materials: Object.fromEntries(overrides) } : look;
  return Object.keys(file).length > 0 ? LINK_PREFIX + encodeURIComponent(JSON.stringify(file)) : "";
}

export const fromHash = (hash: string): Design =>
  hash.startsWith(LINK_PREFIX) ? fromFile(decodeURIComponent(hash.slice(LINK_PREFIX.length))) : new Design();

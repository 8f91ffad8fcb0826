import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { lookSchema } from "../../../scripts/lookSchema.js";
import { applyToon, PRESETS } from "../../../src/index.js";
import { lookParameters } from "../../../src/look/parameters.js";
import { createScene } from "./support.js";

const isValid = new Ajv({ allowUnionTypes: true }).compile(lookSchema(lookParameters));

test.each(Object.keys(PRESETS))("the preset %s is valid, and so is its look file", (preset) => {
  const file = applyToon(createScene(), { preset }).toJSON();
  expect([isValid(PRESETS[preset]), isValid(file), isValid.errors]).toEqual([true, true, null]);
});

test("the kept file of version 1 is valid", () => {
  expect(isValid(JSON.parse(readFileSync("test/unit/look/version1/look.json", "utf8")))).toBe(true);
});

test.each([
  [true, { $schema: "look.schema.json", preset: "anime", rim: true, outline: false }],
  [true, { bands: [{ upTo: 0.5, level: 0.2, color: [2, 1, 0] }, { level: 1 }], ramp: "ramp.png" }],
  [true, { outline: { color: "#F00", widthMap: { texture: { name: "width.png" } } } }],
  [false, { bnads: 3 }],
  [false, { bands: 2.5 }],
  [false, { bands: [] }],
  [false, { version: 2 }],
  [false, { preset: "animé" }],
  [false, { outline: { width: -1 } }],
  [false, { outline: { color: "red" } }],
  [false, { outline: { fade: { strat: 1 } } }],
])("the schema and applyToon both say %p to %j", (verdict, file) => {
  expect(isValid(file)).toBe(verdict);
  const apply = expect(() => applyToon(createScene(), JSON.stringify(file)));
  (verdict ? apply.not : apply).toThrow();
});

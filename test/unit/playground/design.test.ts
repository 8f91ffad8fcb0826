import fc from "fast-check";
import { Design } from "../../../playground/design/design.js";
import { fromFile, fromHash, toCode, toFile, toHash } from "../../../playground/design/formats.js";
import { readLook, saveLook } from "../../../src/look/parameters.js";
import { PRESETS } from "../../../src/options/presets.js";

const NAMES = ["coat", '"</script>\n', "__proto__"];
const change = fc.constantFrom<object>(
  ...Object.keys(PRESETS).map((preset) => ({ preset })),
  { bands: 2 },
  { bands: [{ upTo: 0.5, level: 0.2, color: "#8080ff" }, { level: 1 }] },
  { outline: false },
  { outline: { mode: "world" } },
  { outline: { width: 2 } },
  { outline: { creases: true } },
  { rim: { mode: "ink" } },
  { rim: { color: "#595959" } },
  { rim: false },
  { specular: { hair: true } },
  { ramp: "data:image/png;base64,AAAA" },
  { replaceAuthored: true },
  { replaceAuthored: false },
);
const edits = fc.array(fc.tuple(fc.constantFrom(null, null, ...NAMES), change), { maxLength: 8 });
const check = (property) => fc.assert(fc.property(edits, property), { seed: 9, numRuns: 30 });

const designOf = (list) => list.reduce((design, [scope, options]) => design.edited(scope, options), new Design());
const looksOf = (design) => [null, ...NAMES].map((scope) => saveLook(design.valuesOf(scope)));

test("an edit gives what look.set would", () =>
  check((list) => {
    let design = new Design();
    for (const [scope, options] of list) {
      const expected = saveLook(readLook(options, design.valuesOf(scope)));
      design = design.edited(scope, options);
      expect(saveLook(design.valuesOf(scope))).toEqual(expected);
    }
  }));

test("a file and a link bring the design back", () =>
  check((list) => {
    const design = designOf(list);

    expect(looksOf(fromFile(`\ufeff${toFile(design).replaceAll("\n", "\r\n")}`))).toEqual(looksOf(design));
    expect(looksOf(fromHash(toHash(design)))).toEqual(looksOf(design));
  }));

test("the code, when run, gives each material its look, and can stand in a script element", () =>
  check((list) => {
    const design = designOf(list);
    const scene = { materials: NAMES.map((name) => ({ name })) };
    const looks = new Map();
    const applyToon = (target, options = {}) => looks.set(target[0]?.name ?? null, saveLook(readLook(options)));

    new Function("scene", "applyToon", toCode(design).replace(/^import.*/, ""))(scene, applyToon);

    expect([null, ...NAMES].map((scope) => looks.get(scope) ?? looks.get(null))).toEqual(looksOf(design));
    expect(toCode(design)).not.toContain("</script");
  }));

test("the code names the preset, and only what was changed", () => {
  const design = new Design().edited(null, { preset: "anime" }).edited(null, { outline: { width: 3 } });

  for (const each of [design, fromFile(toFile(design))]) {
    expect(toCode(each)).toContain('applyToon(scene, {\n  preset: "anime",\n  outline: { width: 3 },\n});');
  }
});

test("an override follows the scene in what it has not changed", () => {
  const design = new Design().edited("coat", { bands: 2 }).edited(null, { bands: 5, softness: 0.1 });

  expect(design.valuesOf("coat")).toMatchObject({ bands: 2, softness: 0.1 });
});

import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { applyToon, PRESETS } from "../../../src/index.js";
import { box, createScene, mark, marksOf, PLAIN } from "./support.js";

let scene, mesh;
beforeEach(() => (mesh = box((scene = createScene()))));

test("set merges, nested objects too", () => {
  const look = applyToon(scene, { bands: 4, outline: { width: 3, color: "#1a1020" } });
  look.set({ outline: { width: 5 } });
  expect(look.toJSON()).toMatchObject({ bands: 4, outline: { width: 5, color: "#1a1020" } });
  expect(marksOf(mesh)).toEqual([4, 5]);
});

test("options merge over a preset, in both halves", () => {
  const look = applyToon(scene, { preset: "halfLambert", outline: { color: "#ff0000" } });
  expect(look.toJSON()).toMatchObject({ bands: 5, outline: { mode: "object", width: 0.01, color: "#ff0000" } });
});

test.each(Object.keys(PRESETS))("set starts again from the preset %s, and keeps exclude", (preset) => {
  const eyes = box(scene, "eyes");
  const exclude = (mesh) => mesh === eyes;
  const look = applyToon(scene, { ...mark(9), inflate: 0.1, exclude });
  look.set({ preset });
  expect(look.toJSON()).toEqual(applyToon(mesh, { preset }).toJSON());
  expect(marksOf(eyes)).toEqual(PLAIN);
});

test.each(Object.keys(PRESETS))("a look file of %s gives the same look back, as an object or as text", (preset) => {
  const options = { preset, rim: { color: new Color3(0.123, 0.5, 1) }, exclude: () => false };
  const text = JSON.stringify(applyToon(scene, options), null, 2);
  const asWindowsSavesIt = `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`;

  expect(JSON.parse(text).version).toBe(1);
  expect(text).not.toContain("exclude");
  for (const file of [JSON.parse(text), asWindowsSavesIt]) {
    expect(JSON.stringify(applyToon(scene, file), null, 2)).toBe(text);
  }
});

const failingExclude = () => {
  throw new Error("Mine");
};

test.each([
  [{ outlin: false }, 'Unknown option "outlin" (did you mean "outline"?)'],
  [{ exlude: null }, 'did you mean "exclude"?'],
  [{ bands: 17 }, '"bands"'],
  [{ bands: 2, outline: { width: NaN } }, '"outline.width"'],
  [{ preset: "halfLambret" }, 'did you mean "halfLambert"?'],
  [{ exclude: ["eyes"] }, '"exclude" takes a function'],
  [{ bands: 2, exclude: failingExclude }, "Mine"],
  [{ version: 2, sparkle: true }, "format version 2"],
  [{ version: "1" }, '"version"'],
  [null, "must be an object"],
  ["halfLambert", "look file"],
])("%p is refused, and nothing changes", (options, message) => {
  expect(() => applyToon(scene, options)).toThrow(message);
  expect(marksOf(mesh)).toEqual(PLAIN);

  const look = applyToon(scene, mark(4));
  const before = JSON.stringify(look);
  expect(() => look.set(options)).toThrow(message);
  expect([marksOf(mesh), JSON.stringify(look)]).toEqual([[4, 4], before]);
});

import { group, switchable } from "../../../src/options/group.js";
import { number } from "../../../src/options/values.js";

const size = (initial) => number({ default: initial, min: 0, max: 10, help: "" });
const line = group({ help: "", fields: { width: size(2), alpha: size(1) } });
const look = group({ help: "", fields: { bands: size(3), line: switchable(line, { default: true }) } });

test("reading merges over the current value, nested groups too, and leaves that value as it was", () => {
  const first = look.read({ bands: 5, line: { width: 4 } }, "");
  const second = look.read({ bands: undefined, line: { alpha: 0 } }, "", first);
  expect(second).toEqual({ bands: 5, line: { width: 4, alpha: 0 } });
  expect(first).toEqual({ bands: 5, line: { width: 4, alpha: 1 } });
});

test("a checked value is shared, and cannot be edited in place", () => {
  const value = look.read({ bands: 5 }, "");
  expect(look.read(value, "")).toBe(value);
  expect(() => (value.bands = 1)).toThrow();
});

test("an unknown key is named by its path, with the nearest known one", () => {
  expect(() => look.read({ line: { widht: 1 } }, "")).toThrow('Unknown option "line.widht" (did you mean "width"?)');
  expect(() => look.read({ toString: 1 }, "")).toThrow('Unknown option "toString"');
});

test.each([null, 3, "bands", []].map((input) => [input]))("a group refuses %p", (input) => {
  expect(() => look.read(input, "")).toThrow("The options must be an object");
});

test("a group that is switched off and on again starts from its defaults", () => {
  const off = look.read({ line: false }, "", look.read({ line: { width: 4 } }, ""));
  expect(look.save(off)).toEqual({ bands: 3, line: false });
  expect(look.read({ line: true }, "", off).line).toEqual({ width: 2, alpha: 1 });
  expect(look.read({ line: { alpha: 0 } }, "", off).line).toEqual({ width: 2, alpha: 0 });
});

test("a rule between fields sees what was given, and what was there", () => {
  const range = group({
    help: "",
    fields: { low: size(0), high: size(1) },
    settle: (merged, input, current) =>
      input.high === undefined ? { ...merged, high: merged.low + current.high - current.low } : merged,
  });
  expect([range.read({ low: 4 }, "").high, range.read({ low: 4, high: 9 }, "").high]).toEqual([5, 9]);
});

import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import fc from "fast-check";
import { texture } from "../../../src/options/texture.js";
import { choice, color, flag, number } from "../../../src/options/values.js";

const count = number({ default: 3, min: 1, max: 16, integer: true, help: "" });
const ink = color({ default: "#000", help: "" });

test.each([1, 16])("a number takes the end of its range, %d", (input) => {
  expect(count.read(input, "count")).toBe(input);
});

test.each([0, 17, 2.5, NaN, Infinity, "3", null])("a number refuses %p, and says what it takes", (input) => {
  expect(() => count.read(input, "count")).toThrow('Option "count" takes a whole number from 1 to 16, not ');
});

test("a flag takes only true and false", () => {
  const isOn = flag({ default: true, help: "" });
  expect(isOn.read(false, "isOn")).toBe(false);
  expect(() => isOn.read(1, "isOn")).toThrow('"isOn" takes true or false, not 1');
});

test("a choice suggests the nearest name, when one is near", () => {
  const mode = choice({ choices: ["pixels", "world"], default: "pixels", help: "" });
  expect(() => mode.read("pixel", "mode")).toThrow('did you mean "pixels"?');
  expect(() => mode.read("centimetres", "mode")).toThrow('one of "pixels", "world", not "centimetres"');
});

test.each(["#ff6600", "#F60", " #ff6600\r\n", [1, 0.4, 0], new Color3(1, 0.4, 0)].map((input) => [input]))(
  "a colour reads %p",
  (input) => expect(ink.read(input, "ink").asArray()).toEqual([1, 0.4, 0]),
);

test.each(["red", "#ff660", "#gg0000", [1, 0], [NaN, 0, 0], [-1, 0, 0], 0xff6600, null].map((input) => [input]))(
  "a colour refuses %p",
  (input) => expect(() => ink.read(input, "ink")).toThrow('Option "ink" takes a Color3'),
);

test("a colour is copied, so the user's Color3 stays theirs", () => {
  const own = Color3.Red();
  const value = ink.read(own, "ink");
  own.r = 0;
  expect(value.r).toBe(1);
});

test("any colour comes back from its JSON exactly", () => {
  const channel = fc.oneof(
    fc.double({ min: 0, max: 4, noNaN: true }),
    fc.nat(255).map((byte) => byte / 255),
  );
  fc.assert(
    fc.property(fc.tuple(channel, channel, channel), (channels) => {
      const saved = JSON.parse(JSON.stringify(ink.save(ink.read(channels, ""))));
      expect(ink.read(saved, "").asArray()).toEqual(channels);
    }),
    { seed: 1 },
  );
});

test("a texture takes a URL or null, and nothing else", () => {
  const ramp = texture({ help: "" });
  expect([ramp.read("ramp.png", "ramp"), ramp.read(null, "ramp")]).toEqual(["ramp.png", null]);
  // Like a saved texture, a file has a name. So has a material.
  for (const input of ["", 3, {}, new File([], "ramp.png")])
    expect(() => ramp.read(input, "ramp")).toThrow('"ramp" takes a texture');
});

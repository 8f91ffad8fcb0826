import * as Babylon from "@babylonjs/core/pure.js";

/** The global names, and every method of every class that Babylon exports. */
const everything = () =>
  [globalThis, ...Object.values(Babylon).flatMap((type) => (type?.prototype ? [type, type.prototype] : []))].flatMap(
    (owner) =>
      Object.entries(Object.getOwnPropertyDescriptors(owner)).flatMap(([name, { value }]) =>
        owner === globalThis ? name : typeof value === "function" ? value : [],
      ),
  );

test("importing the library with no DOM changes nothing, until registerToon is called", async () => {
  const before = everything();
  const { registerToon } = await import("../../../src/index.js");
  const state = () => [
    everything().every((each, i) => each === before[i]),
    !!Babylon.GetClass("BABYLON.ToonLightBlock"),
  ];

  expect([typeof document, ...state()]).toEqual(["undefined", true, false]);
  registerToon();
  expect(state()).toEqual([false, true]);
});

import { GetEditableProperties } from "@babylonjs/core/Decorators/nodeDecorator.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { InputBlock } from "@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.pure.js";
import { NodeMaterialBlockConnectionPointTypes as Types } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { GetClass } from "@babylonjs/core/Misc/typeStore.js";
import { Scene } from "@babylonjs/core/scene.js";
import { build } from "esbuild";
import {
  createToonNodeMaterial,
  registerToon,
  ToonBandsBlock,
  ToonLightBlock,
  ToonRimBlock,
} from "../../../src/index.js";

let scene;
beforeEach(() => {
  Logger.LogLevels = Logger.NoneLogLevel;
  scene = new Scene(new NullEngine());
});
afterEach(() => scene.getEngine().dispose());

/** Builds, and gives the error, if there is one. */
const built = (material) =>
  new Promise((resolve) => {
    material.onBuildObservable.addOnce(() => resolve(undefined));
    material.onBuildErrorObservable.addOnce(resolve);
    material.build();
  });

test("registerToon makes the blocks known", () => {
  expect(GetClass("BABYLON.ToonRimBlock")).toBeFalsy();
  registerToon();
  for (const type of [ToonLightBlock, ToonBandsBlock, ToonRimBlock])
    expect(GetClass(`BABYLON.${type.name}`)).toBe(type);
});

test.each([
  [ToonLightBlock, "diffuseOutput", ["worldPosition", "worldNormal"]],
  [ToonRimBlock, "output", ["worldPosition", "worldNormal"]],
  [ToonBandsBlock, "rgb", ["value"]],
])("%p fails the build by the name of a missing input", async (Block, output, missing) => {
  const material = createToonNodeMaterial("graph", scene);
  const { diffuseColor } = material.getBlockByName("toonLight");
  diffuseColor.connectedPoint.disconnectFrom(diffuseColor);
  new Block("mine")[output].connectTo(diffuseColor);
  const error = await built(material);
  for (const name of missing) expect(error).toContain(`input ${name} from block mine[${Block.name}] is not connected`);
  expect(error).not.toContain("cameraPosition");
});

test("every number, colour and direction input reaches the shader, in the place of its uniform", async () => {
  const material = createToonNodeMaterial("graph", scene);
  const block = material.getBlockByName("toonLight");
  const open = block.inputs.filter((input) => !input.isConnected && input.type !== Types.Object);
  for (const input of open) {
    const source = new InputBlock("source", undefined, input.type);
    source.output.connectTo(input);
  }
  expect(await built(material)).toBeUndefined();
  expect(open.length).toBeGreaterThan(25);
  for (const { name } of open) {
    // Declared, filled, and read.
    const uses = material.compiledShaders.match(new RegExp(`\\btoon1In${name}\\b`, "gi"));
    expect([name, uses.length >= 3]).toEqual([name, true]);
  }
});

test("bad options throw by name and change nothing", () => {
  const block = new ToonLightBlock("light");
  block.bands = 4;
  expect(() => block.set({ softness: 0.5, bands: 17 })).toThrow(/"bands" takes/);
  expect([block.bands, block.softness]).toEqual([4, 0]);
  expect(() => block.inputFor("rimColour")).toThrow(/no input "rimColour".*rimColor/);
  expect(() => (new ToonRimBlock("rim").threshold = 2)).toThrow(/"threshold" takes/);
  expect(() => createToonNodeMaterial("graph", scene, { colour: "#fff" })).toThrow(/did you mean "color"/);
  expect([scene.materials, scene.textures]).toEqual([[], []]);
});

test("a graph takes a preset, and disposes the textures that it made", () => {
  const material = createToonNodeMaterial("graph", scene, { preset: "fresnelInk", rim: { threshold: 0.3 } });
  expect(material.getBlockByName("toonLight").options).toMatchObject({
    lights: "summed",
    rim: { mode: "ink", threshold: 0.3 },
  });
  expect(scene.textures).toHaveLength(2);
  material.dispose();
  expect(scene.textures).toEqual([]);
});

test("a block's name stays text in generated code", () => {
  const name = 'a "b" $& \\';
  const block = Object.assign(new ToonBandsBlock(name), { bands: 7 });
  const copy = new Function("BABYLON", `${block._dumpCode([], [])}return ab;`)({ GetClass });
  expect([copy.name, copy.bands]).toEqual([name, 7]);
});

test("the editor's controls show and change the options", () => {
  const block = new ToonLightBlock("light");
  const controls = GetEditableProperties(block);
  const control = (section, label) => controls.find((each) => each.groupName === section && each.displayName === label);
  // Boolean, Float, Int and List: the editor draws no other kind.
  expect([...new Set(controls.map(({ type }) => type))].sort()).toEqual([0, 1, 2, 5]);
  expect(control("RIM", "threshold").options).toMatchObject({ min: -1, max: 1 });
  expect(control("RIM", "mode").options.options[1]).toEqual({ label: "ink", value: 1 });

  for (const [section, label, value] of [
    ["PROPERTIES", "bands", 5],
    ["RIM", "rim", true],
    ["RIM", "mode", 1],
    ["RIM", "color g", 0.25],
    ["LIGHT DIRECTION", "toward x", 1],
  ]) {
    block[control(section, label).propertyName] = value;
    expect(block[control(section, label).propertyName]).toBe(value);
  }
  block[control("PROPERTIES", "bands").propertyName] = 99;
  expect(block.options).toMatchObject({ bands: 5, rim: { mode: "ink", color: { r: 0, g: 0.25, b: 0 } } });
  expect(block.lightDirection.toward[0]).toBe(1);
  expect(GetEditableProperties(new ToonRimBlock("rim")).map(({ displayName }) => displayName)).toContain("threshold");
});

test("applyToon alone bundles no node code, and registerToon no NodeMaterial", async () => {
  const bundled = async (name) => {
    const stdin = { contents: `export { ${name} } from "./src/index.ts";`, resolveDir: "." };
    const { outputFiles } = await build({
      stdin,
      bundle: true,
      write: false,
      format: "esm",
      packages: "external",
      external: ["@babylonjs/*"],
    });
    return outputFiles[0].text;
  };
  expect(await bundled("applyToon")).not.toContain("Materials/Node/");
  const registering = await bundled("registerToon");
  expect(registering).toContain("nodeMaterialBlock.js");
  expect(registering).not.toMatch(/Node\/nodeMaterial(\.pure)?\.js/);
});

test("a graph clones whole in an app that has imported none of Babylon's registrations", async () => {
  const material = createToonNodeMaterial("graph", scene, { color: "#f00", bands: 5 });
  const clone = material.clone("clone");
  expect(clone.attachedBlocks).toHaveLength(material.attachedBlocks.length);
  expect(clone.getBlockByName("baseColor").value.asArray()).toEqual([1, 0, 0]);
  expect(clone.getBlockByName("toonLight").bands).toBe(5);
  expect(await new Promise((resolve) => clone.onBuildObservable.addOnce(resolve))).toBe(clone);
});

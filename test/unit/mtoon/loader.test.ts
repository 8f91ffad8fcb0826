import { jest } from "@jest/globals";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import "@babylonjs/loaders/glTF/glTFFileLoader.js";
import {
  registerGLTFExtension,
  unregisterGLTFExtension,
} from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js";
import fc from "fast-check";
import { applyToon, OutlineRenderer, toonPluginOf } from "../../../src/index.js";
import { registerMToon } from "../../../src/mtoon/index.js";
import { modelOf, mtoon0, mtoon1 } from "../../render/mtoon/files.js";

const LINE = { outlineWidthMode: "worldCoordinates", outlineWidthFactor: 0.02 };
let engine, warn;

beforeEach(() => {
  Logger.LogLevels = Logger.ErrorLogLevel;
  warn = jest.spyOn(Logger, "Warn").mockClear();
  engine = new NullEngine();
  registerMToon();
});

afterEach(() => engine.dispose());

async function load(materials, root = {}, gltf = {}) {
  const scene = new Scene(engine);
  await ImportMeshAsync(modelOf(materials, { shape: "square", ...root }), scene, {
    pluginExtension: ".vrm",
    pluginOptions: { gltf },
  });
  const meshes = materials.map((_, i) => scene.getMeshByName(`mesh${i}`));
  const ink = OutlineRenderer.for(scene);
  return {
    scene,
    meshes,
    plugins: meshes.map((mesh) => toonPluginOf(mesh.material)),
    lines: () => meshes.map((mesh) => ink.optionsOf(mesh)),
  };
}

test("MToon wins over its unlit fallback, and other materials load as usual", async () => {
  const { meshes, plugins, lines } = await load([mtoon1(LINE), { extensions: { KHR_materials_unlit: {} } }, {}], {
    extensionsUsed: ["KHR_materials_unlit"],
  });

  expect(meshes.map(({ material }) => material.unlit)).toEqual([false, true, false]);
  expect(plugins.map(Boolean)).toEqual([true, false, false]);
  expect(lines().map(Boolean)).toEqual([true, false, false]);
  expect(warn).not.toHaveBeenCalled();
});

test("a look covers a file's other materials, and MToon's only when told to", async () => {
  const { scene, plugins, lines } = await load([mtoon1(LINE), mtoon1(), {}]);
  const { options } = plugins[0];
  const modes = () => lines().map((line) => line?.mode);

  const look = applyToon(scene);
  expect([plugins[0].options, modes()]).toEqual([options, ["world", undefined, "pixels"]]);
  look.set({ replaceAuthored: true });
  look.set({ preset: "halfLambert" });
  expect([plugins[0].bands, modes()]).toEqual([5, ["object", "object", "object"]]);
  look.dispose();
  expect([plugins[0].options, modes()]).toEqual([options, ["world", undefined, undefined]]);
});

test("MToon is a PBRMaterial even where the loader is told to use OpenPBR", async () => {
  const { meshes, plugins } = await load([mtoon1()], {}, { useOpenPBR: true });

  expect([meshes[0].material.getClassName(), plugins[0].isAuthored]).toEqual(["PBRMaterial", true]);
});

test("a file may require VRM's extensions, and a loader that handles one still runs", async () => {
  const names = ["VRMC_vrm", "VRMC_springBone", "VRMC_materials_mtoon"];
  const onReady = jest.fn();
  registerGLTFExtension("VRMC_vrm", true, () => ({ name: "VRMC_vrm", enabled: true, onReady, dispose() {} }));
  registerMToon();
  await load([mtoon1()], { extensionsUsed: names, extensionsRequired: names });
  unregisterGLTFExtension("VRMC_vrm");

  expect(onReady).toHaveBeenCalledTimes(1);
  expect(warn).not.toHaveBeenCalled();
  await expect(load([mtoon1()], { extensionsRequired: ["EXT_unknown"] })).rejects.toThrow("EXT_unknown");
});

test("VRM 0.x's queue numbers keep their order within each class", async () => {
  const queued = ([_BlendMode, renderQueue]) => mtoon0({ _BlendMode }, {}, {}, { renderQueue });
  const { meshes } = await load(
    [
      [3, -1],
      [3, 10000],
      [2, 900],
      [2, 2999],
      [2, -1],
    ].map(queued),
  );

  expect(meshes.map(({ alphaIndex }) => alphaIndex)).toEqual([2501, 2502, 2998, 2999, Number.MAX_VALUE]);
  expect(meshes.map(({ material }) => material.forceDepthWrite)).toEqual([true, true, false, false, false]);
});

test("a scene that is disposed in mid-load gets no lines, and the library throws nothing", async () => {
  const scene = new Scene(engine);
  const gltf = { onMaterialLoaded: () => scene.dispose() };
  const errors = [];
  ImportMeshAsync(modelOf([mtoon1(LINE)]), scene, { pluginExtension: ".vrm", pluginOptions: { gltf } }).catch((error) =>
    errors.push(error.message),
  );
  while (!scene.isDisposed) await new Promise((resolve) => setTimeout(resolve));
  await new Promise((resolve) => setTimeout(resolve));

  expect(errors.join()).not.toContain("babylon-toon");
});

describe("a malformed block", () => {
  test("may name a texture that has no image", async () => {
    const { plugins } = await load([{ ...mtoon1({ matcapTexture: { index: 0 } }), name: "Hair" }], { textures: [{}] });

    expect(warn.mock.calls).toEqual([[expect.stringMatching(`"Hair".*matcapTexture.index"`)]]);
    expect(plugins[0].options.matcap).toBe(false);
  });

  test.each([
    [mtoon1({ shadingToonyFactor: "hard" }), "shadingToonyFactor"],
    [mtoon1({ giEqualizationFactor: 7 }), "giEqualizationFactor"],
    [mtoon1({ shadeColorFactor: [1, null, 1] }), "shadeColorFactor"],
    [mtoon1({ outlineWidthMode: "thick" }), "outlineWidthMode"],
    [mtoon1({ matcapTexture: { index: 4 } }), "matcapTexture.index"],
    [mtoon1({ matcapTexture: {} }), "matcapTexture.index"],
    [mtoon1({ shadeMultiplyTexture: 0 }), "shadeMultiplyTexture"],
    [mtoon1({ specVersion: "2.0" }), "specVersion"],
    [mtoon1({ specVersion: undefined }), "specVersion"],
    [{ extensions: { VRMC_materials_mtoon: "yes" } }, "VRMC_materials_mtoon"],
    [mtoon0({ _ShadeToony: [] }), "_ShadeToony"],
    [mtoon0({}, { _Color: [1] }), "_Color"],
    [mtoon0({}, {}, { _MainTex: 9 }), "_MainTex"],
  ])("%# gets one message with the material and the field, and the model loads", async (material, field) => {
    const { plugins } = await load([{ ...material, name: "Hair" }, mtoon1()]);

    expect(warn.mock.calls).toEqual([[expect.stringMatching(`"Hair".*${field}"`)]]);
    expect(plugins[1].isAuthored).toBe(true);
  });

  test("loads, whatever its fields hold", async () => {
    const names = `transparentWithZWrite renderQueueOffsetNumber shadeColorFactor shadingShiftFactor shadingShiftTexture
      shadingToonyFactor matcapFactor parametricRimColorFactor parametricRimFresnelPowerFactor parametricRimLiftFactor
      outlineWidthFactor outlineColorFactor uvAnimationRotationSpeedFactor _ShadeShift _ShadeToony _Color _MainTex
      _RimColor _RimLift _OutlineWidth _UvAnimScrollX`.split(/\s+/);
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.double(),
      fc.array(fc.double({ min: -1e38, max: 1e38 }), { minLength: 3, maxLength: 4 }),
    );
    const loads = fc.asyncProperty(fc.dictionary(fc.constantFrom(...names), value), async (fields) => {
      const { plugins } = await load([
        mtoon1({ ...LINE, ...fields }),
        mtoon0({ ...fields, _OutlineWidthMode: 1 }, fields, fields),
      ]);
      expect(plugins.map(({ isAuthored }) => isAuthored)).toEqual([true, true]);
    });
    await fc.assert(loads, { seed: 7, numRuns: 60 });
  });
});

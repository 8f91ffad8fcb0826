import { readFileSync } from "node:fs";
import "@babylonjs/core/Cameras/universalCamera.js";
import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import { AppendSceneAsync, ImportMeshAsync, LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/colorCurves.js";
import "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import "@babylonjs/core/Materials/Node/index.js";
import { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import { jest } from "@jest/globals";
import { applyToon, OutlineRenderer, registerToon, toonPluginOf } from "../../../src/index.js";
import { box, createScene, mark, marksOf, PLAIN, widthOf } from "./support.js";

registerToon();
// As in an application that imports its materials late.
await import("@babylonjs/core/Materials/PBR/pbrMetallicRoughnessMaterial.js");
afterEach(() => jest.restoreAllMocks());

const kept = (name) => readFileSync(`test/unit/look/version1/${name}`, "utf8");
const asUrl = (saved) => `data:${JSON.stringify(saved)}`;
const BABYLON_FILE = { pluginExtension: ".babylon" };
const widthsOf = (mesh) => OutlineRenderer.linesOf(mesh).map((line) => line && line.width);

async function load(saved, loader = ImportMeshAsync, options = {}) {
  const scene = createScene();
  (await loader(asUrl(saved), scene, { ...BABYLON_FILE, ...options }))?.addAllToScene?.();
  return scene;
}

describe.each([
  ["Serialize", (mesh) => SceneSerializer.Serialize(mesh.getScene())],
  ["SerializeMesh", (mesh) => SceneSerializer.SerializeMesh(mesh)],
])("%s", (_, save) => {
  test.each([AppendSceneAsync, ImportMeshAsync, LoadAssetContainerAsync])(
    "keeps the lines of a mesh, its submeshes and its instances, through %p",
    async (loader) => {
      const mesh = box(createScene());
      const ink = OutlineRenderer.for(mesh.getScene());
      const instances = ["unsaved", "own", "none", "inherits"].map((name) => mesh.createInstance(name));
      instances[0].doNotSerialize = true;
      applyToon(mesh, mark(4));
      new SubMesh(0, 0, 24, 0, 6, mesh);
      ink.addSubMesh(mesh.subMeshes[1], { width: 7 });
      [{ width: 9 }, { width: 5 }, false].forEach((line, i) => ink.addMesh(instances[i], line));

      const scene = await load(save(mesh), loader);

      expect(marksOf(scene.getMeshByName("box"))).toEqual([4, 4]);
      expect(scene.meshes.map(widthsOf)).toEqual([[4, undefined, 7], [5], [false], []]);
    },
  );

  test("takes in a mesh that a look has not yet drawn", async () => {
    const scene = createScene();
    applyToon(scene, mark(4));
    const late = box(scene, "late", null);
    expect((await load(save(late))).meshes.map(marksOf)).toEqual([[4, 4]]);
  });

  test("writes no hulls, and leaves metadata alone", () => {
    const mesh = box(createScene());
    const plain = save(mesh);
    const ink = OutlineRenderer.for(mesh.getScene());
    ink.addMesh(mesh);
    mesh.getScene().isReady();

    const { toonOutline, toonLines, ...rest } = save(mesh).meshes[0];
    expect({ ...save(mesh), meshes: [rest] }).toEqual(plain);
    expect([toonOutline.version, toonOutline.options.length, toonLines]).toEqual([1, 1, [0]]);
    ink.removeMesh(mesh);
    expect(save(mesh)).toEqual(plain);
  });
});

test("what was loaded is the user's own: a look lies over it, and it returns", async () => {
  const mesh = box(createScene());
  applyToon(mesh, mark(4));
  const scene = await load(SceneSerializer.SerializeMesh(mesh));
  const look = applyToon(scene, mark(2));
  expect(scene.meshes.map(marksOf)).toEqual([[2, 2]]);
  look.dispose();
  expect(scene.meshes.map(marksOf)).toEqual([[4, 4]]);
});

test("a look that has been taken off is not saved", async () => {
  const mesh = box(createScene());
  applyToon(mesh).dispose();
  expect((await load(SceneSerializer.SerializeMesh(mesh))).meshes.map(marksOf)).toEqual([PLAIN]);
});

test("a saved texture is looked for beside its file, with its transform", async () => {
  const mesh = box(createScene());
  const named = (name) => Object.assign(new Texture(name, mesh.getScene()), { uScale: 3 });
  applyToon(mesh, { ramp: named("ramp.png"), outline: { widthMap: { texture: named("width.png") } } });

  const scene = await load(SceneSerializer.SerializeMesh(mesh), ImportMeshAsync, { rootUrl: "levels/" });
  scene.isReady();

  expect(scene.textures.map((texture) => [texture.getInternalTexture().url, texture.uScale])).toEqual([
    ["levels/ramp.png", 3],
    ["levels/width.png", 3],
  ]);
});

describe("a file of format version 1", () => {
  test("gives its look", () => {
    const text = kept("look.json");
    expect(applyToon(createScene(), text).toJSON()).toMatchObject(JSON.parse(text));
  });

  test("gives its scene", async () => {
    const saved = JSON.parse(kept("scene.babylon"));
    const scene = await load(saved, AppendSceneAsync);
    const [crate, bare] = scene.meshes;
    expect([marksOf(crate), widthsOf(crate), widthOf(bare)]).toEqual([[4, 3], [3, undefined, 7], false]);
    expect(toonPluginOf(crate.material).serialize()).toMatchObject(saved.materials[0].plugins.ToonMaterialPlugin);
    expect(crate.serialize().toonOutline).toMatchObject(saved.meshes[0].toonOutline);
    expect(crate.material.getActiveTextures().map((texture) => texture.getSize().width)).toEqual([2]);
  });

  test("gives its node block", () => {
    const saved = JSON.parse(kept("block.json"));
    const block = NodeMaterial.Parse({ blocks: [saved], outputNodes: [] }, createScene()).attachedBlocks[0];
    expect([block.bands, block.serialize()]).toMatchObject([4, { version: 1, options: saved.options }]);
  });
});

describe("a newer format is refused by name", () => {
  test.each([
    ['The outline of mesh "crate"', (saved) => saved.meshes[0].toonOutline],
    ['The toon plugin of material "wood"', (saved) => saved.materials[0].plugins.ToonMaterialPlugin],
  ])("%s", async (name, partOf) => {
    const logged = jest.spyOn(Logger, "Error").mockImplementation(() => {});
    const saved = JSON.parse(kept("scene.babylon"));
    partOf(saved).version = 2;
    const message = expect.stringContaining(`${name} has format version 2`);
    await expect(load(saved)).rejects.toMatchObject({ innerError: { message } });
    expect(logged).toHaveBeenCalledWith(message);
  });

  test("in a node block", () => {
    jest.spyOn(Logger, "Error").mockImplementation(() => {});
    const blocks = [{ ...JSON.parse(kept("block.json")), version: 2 }];
    expect(() => NodeMaterial.Parse({ blocks, outputNodes: [] }, createScene())).toThrow(
      'The block "light" has format version 2',
    );
  });
});

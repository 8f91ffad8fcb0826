import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import "@babylonjs/core/Materials/colorCurves.js";
import "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { PBRMetallicRoughnessMaterial } from "@babylonjs/core/Materials/PBR/pbrMetallicRoughnessMaterial.js";
import { PBRSpecularGlossinessMaterial } from "@babylonjs/core/Materials/PBR/pbrSpecularGlossinessMaterial.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { jest } from "@jest/globals";
import { registerToonPlugin, unregisterToonPlugin } from "../../../src/shading/register.js";
import { whyNoPlugin } from "../../../src/shading/materials.js";
import { ToonMaterialPlugin, toonPluginOf } from "../../../src/shading/toonMaterialPlugin.js";

let engine, scene;

beforeEach(() => {
  Logger.LogLevels = Logger.ErrorLogLevel;
  engine = new NullEngine();
  scene = new Scene(engine);
  new HemisphericLight("sky", Vector3.Up(), scene);
});

afterEach(() => {
  unregisterToonPlugin();
  engine.dispose();
  jest.restoreAllMocks();
});

const standard = () => new StandardMaterial("standard", scene);
const boxOf = (material) => Object.assign(CreateBox("box", {}, scene), { material });

async function effectOf(mesh) {
  const [subMesh] = mesh.subMeshes;
  for (scene.incrementRenderId(); !mesh.material.isReadyForSubMesh(mesh, subMesh); scene.incrementRenderId()) {
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  return subMesh.effect;
}

describe("options", () => {
  test("properties are live, set merges, and a preset starts again", () => {
    const toon = new ToonMaterialPlugin(standard(), { preset: "fresnelInk", rim: { threshold: 0.4 } });
    toon.bands = 4;
    toon.set({ rim: { color: "#ff0000" } });
    expect(toon.options).toMatchObject({ bands: 4, rim: { mode: "ink", threshold: 0.4, color: { r: 1 } } });

    toon.set({ preset: "halfLambert" });
    expect([toon.bands, toon.rim, toon.lights]).toEqual([5, false, "summed"]);
  });

  test("an ink rim is black unless it is given a colour", () => {
    const toon = new ToonMaterialPlugin(standard(), { rim: { mode: "ink" } });
    expect(toon.options.rim).toMatchObject({ color: { r: 0 } });
    toon.set({ rim: { color: "#fff" } });
    toon.set({ rim: { mode: "light" } });
    expect(toon.options.rim).toMatchObject({ color: { r: 1 } });
  });

  test.each([
    [{ band: 3 }, '"band" (did you mean "bands"?)'],
    [{ bands: 17 }, '"bands"'],
    [{ bands: [] }, '"bands"'],
    [{ bands: [{ level: 0.3 }, { level: 1 }] }, '"bands[0].upTo"'],
    [{ bands: [{ upTo: 0.5, level: 0 }, { upTo: 0.4, level: 1 }, { level: 1 }] }, '"bands[1].upTo"'],
    [{ bands: [{ upTo: 0.5 }, { level: 1 }] }, '"bands[0].level"'],
    [{ bands: [null] }, '"bands[0]"'],
    [{ rim: { threshold: NaN } }, '"rim.threshold"'],
    [{ bands: [{ level: 1, color: "red" }] }, '"bands[0].color"'],
    [{ lightDirection: { toward: [0, 0, 0] } }, '"lightDirection.toward"'],
    [{ lightLimits: { min: 2 } }, '"lightLimits.max"'],
    [{ ramp: 3 }, '"ramp"'],
    [{ preset: "halflambert" }, '"preset"'],
    [null, "The options must be an object"],
  ])("%j is refused by name and changes nothing", (options, message) => {
    const material = standard();
    expect(() => new ToonMaterialPlugin(material, options)).toThrow(message);
    expect(() => registerToonPlugin(options)).toThrow(message);
    expect(toonPluginOf(material)).toBeNull();

    const toon = new ToonMaterialPlugin(material);
    const before = toon.options;
    expect(() => toon.set(options)).toThrow(message);
    expect(toon.options).toBe(before);
  });
});

describe("materials", () => {
  test("a second construction gives the first plugin the new options", () => {
    const material = standard();
    const first = new ToonMaterialPlugin(material, { bands: 2, rim: true });
    expect(new ToonMaterialPlugin(material, { bands: 6 })).toBe(first);
    expect([first.name, first.bands, first.rim]).toEqual(["Toon", 6, false]);
  });

  test("a material with shaders of its own is refused with the reason", () => {
    const material = new ShaderMaterial("custom", scene, "custom");
    expect(whyNoPlugin(material)).toContain("ShaderMaterial");
    expect(() => new ToonMaterialPlugin(material)).toThrow('"custom" takes no toon plugin');
  });

  test("a mesh's missing material is refused plainly", () => {
    expect(() => new ToonMaterialPlugin(null)).toThrow("takes a Material");
  });

  test("a plugin that outlives its material, as under an animation, takes hold of nothing", () => {
    const material = standard();
    const toon = new ToonMaterialPlugin(material);
    material.dispose();
    const held = () => [scene.textures.length, scene.onBeforeActiveMeshesEvaluationObservable.observers.length];
    const before = held();
    toon.set({ ramp: "ramp.png", inflate: 0.1 });
    expect(held()).toEqual(before);
  });

  test("a MultiMaterial hands the plugin to its parts", () => {
    const multi = new MultiMaterial("multi", scene);
    multi.subMaterials = [
      standard(),
      null,
      new ShaderMaterial("custom", scene, "custom"),
      new PBRMaterial("pbr", scene),
    ];
    new ToonMaterialPlugin(multi).bands = 6;
    expect(multi.subMaterials.map((part) => part && toonPluginOf(part)?.bands)).toEqual([6, null, undefined, 6]);
  });

  test.each([StandardMaterial, PBRMaterial, PBRMetallicRoughnessMaterial, PBRSpecularGlossinessMaterial])(
    "clones and saved copies keep the plugin: class %#",
    (Type) => {
      const material = new Type("original", scene);
      const toon = new ToonMaterialPlugin(material, {
        preset: "comic",
        lightDirection: { toward: Vector3.Up() },
        inflate: 0.1,
      });
      toon.isEnabled = false;
      const saved = JSON.parse(JSON.stringify(material.serialize()));
      for (const copy of [material.clone("copy"), Material.Parse(saved, scene, "")].map(toonPluginOf)) {
        expect([copy.options, copy.isEnabled]).toEqual([toon.options, false]);
        copy.bands = 9;
        expect(toon.bands).not.toBe(9);
      }
    },
  );

  test("registration covers later materials, outlives the last engine, and ends", () => {
    const earlier = standard();
    registerToonPlugin({ preset: "halfLambert" });
    boxOf(null);
    const later = [standard(), scene.defaultMaterial, new ShaderMaterial("custom", scene, "custom")];
    expect([earlier, ...later].map((each) => toonPluginOf(each)?.bands)).toEqual([undefined, 5, 5, undefined]);

    engine.dispose();
    scene = new Scene((engine = new NullEngine()));
    expect(toonPluginOf(standard()).bands).toBe(5);
    unregisterToonPlugin();
    expect(toonPluginOf(standard())).toBeNull();
  });
});

describe("shaders", () => {
  test("band counts, thresholds and colours need no new shader", async () => {
    const mesh = boxOf(standard());
    const toon = new ToonMaterialPlugin(mesh.material, { rim: true, inflate: 0.1 });
    const effect = await effectOf(mesh);
    toon.set({ bands: 9, softness: 0.2, rim: { threshold: 0.5, color: "#123456" }, inflate: 0.3 });
    expect(await effectOf(mesh)).toBe(effect);
    expect(effect.defines).not.toContain("SPECULARTERM");
  });

  test("a mesh that is out of the scene follows a change", async () => {
    const mesh = boxOf(standard());
    await effectOf(mesh);
    scene.removeMesh(mesh);
    const toon = new ToonMaterialPlugin(mesh.material);
    expect((await effectOf(mesh)).defines).toContain("#define TOON\n");
    toon.isEnabled = false;
    expect((await effectOf(mesh)).defines).not.toContain("TOON");
  });

  test("a missing patch point is reported with Babylon's version", async () => {
    await effectOf(boxOf(standard()));
    const includes = ShaderStore.IncludesShadersStore;
    jest.replaceProperty(
      includes,
      "lightFragment",
      includes.lightFragment.replace("info.diffuse*shadow;", "vec3(0.);"),
    );
    const error = jest.spyOn(Logger, "Error").mockImplementation(() => {});
    const mesh = boxOf(standard());
    new ToonMaterialPlugin(mesh.material);

    await effectOf(mesh);

    expect(error.mock.calls[0][0]).toContain(`${NullEngine.Version} lacks the patch point "diffuseBase+=info.diffuse`);
  });
});

test("bounds follow inflate, on instances too, and return", () => {
  const mesh = boxOf(standard());
  const toon = new ToonMaterialPlugin(mesh.material, { inflate: 1 });
  const instance = mesh.createInstance("instance");
  const reach = () => {
    scene.onBeforeActiveMeshesEvaluationObservable.notifyObservers(scene);
    return [mesh, instance].map((each) => each.getBoundingInfo().maximum.x);
  };
  expect([reach(), reach()].flat()).toEqual([1.5, 1.5, 1.5, 1.5]);
  mesh.refreshBoundingInfo();
  expect(reach()).toEqual([1.5, 1.5]);
  toon.inflate = 0;
  expect(reach()).toEqual([0.5, 0.5]);
  expect(mesh.material.shadowDepthWrapper).toBeNull();
});

test("the margin of the bounds grows with the scale of thin instances", () => {
  engine.getCaps().instancedArrays = true;
  const mesh = boxOf(standard());
  mesh.thinInstanceAdd([Matrix.Identity(), Matrix.Scaling(4, 4, 4)]);
  new ToonMaterialPlugin(mesh.material, { inflate: 1 });
  scene.onBeforeActiveMeshesEvaluationObservable.notifyObservers(scene);
  expect(mesh.getBoundingInfo().maximum.x).toBe(6);
});

test("the plugin disposes the textures that it loaded, and leaves the user's", () => {
  const material = standard();
  const own = new Texture("own.png", scene);
  const toon = new ToonMaterialPlugin(material, {
    ramp: "ramp.png",
    shade: { texture: own },
    rim: { mask: "mask.png" },
  });
  const names = (textures) => textures.map(({ name }) => name).sort();
  expect(names(material.getActiveTextures())).toEqual(["mask.png", "own.png", "ramp.png"]);
  toon.rim = false;
  expect(names(scene.textures)).toEqual(["own.png", "ramp.png"]);
  material.dispose();
  expect(names(scene.textures)).toEqual(["own.png"]);
});

test("inflate names a mesh that it cannot move", async () => {
  const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
  const mesh = Object.assign(boxOf(standard()), { name: "fox" });
  mesh.removeVerticesData("normal");
  new ToonMaterialPlugin(mesh.material, { inflate: 1 });

  await effectOf(mesh);

  expect(warn.mock.calls[0][0]).toContain('"fox" has no normals');
});

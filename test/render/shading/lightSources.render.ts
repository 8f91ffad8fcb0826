import {
  CascadedShadowGenerator,
  ClusteredLightContainer,
  Color3,
  CreatePlane,
  DirectionalLight,
  HemisphericLight,
  Light,
  OpenPBRMaterial,
  PointLight,
  RectAreaLight,
  ShadowGenerator,
  Vector3,
} from "@babylonjs/core";
import { CustomMaterial, PBRCustomMaterial } from "@babylonjs/materials";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ballScene, compare, environment, KINDS, textureOf, tonesOf } from "./ball.js";

const everywhere = () => true;
const redsOf = (picture) => tonesOf(picture, everywhere).map(([red]) => red);

function wallScene(stage, kind, options = {}) {
  const parts = ballScene(stage, kind);
  const { scene, material } = parts;
  const wall = Object.assign(CreatePlane("wall", { size: 2.5 }, scene), { material });
  return { ...parts, wall, toon: new ToonMaterialPlugin(material, { bands: 3, ...options }) };
}

for (const filter of ["PCF", "PCSS", "cascaded"]) {
  pixelTest(`a ${filter} shadow has a clean edge and the shade tone, with no bias set`, async (stage) => {
    const { scene, camera, ball, wall } = wallScene(stage, "Standard", {
      bands: [{ upTo: 0.5, level: 0.5 }, { level: 1 }],
    });
    Object.assign(camera, { mode: 0, fov: 0.3, minZ: 4, maxZ: 9 });
    wall.position.z = 1;
    ball.scaling.setAll(0.35);
    ball.position.x = -0.45;
    const sun = new DirectionalLight("sun", new Vector3(0.9, -0.2, 1), scene);
    Object.assign(sun, { position: new Vector3(-4.5, 1, -5), shadowMinZ: 1, shadowMaxZ: 12 });
    const shadows = filter === "cascaded" ? new CascadedShadowGenerator(256, sun) : new ShadowGenerator(256, sun);
    shadows.filter = filter === "PCSS" ? ShadowGenerator.FILTER_PCSS : ShadowGenerator.FILTER_PCF;
    shadows.darkness = 0.4;
    for (const mesh of [ball, wall]) shadows.addShadowCaster(Object.assign(mesh, { receiveShadows: true }));

    const picture = await stage.shoot(scene);

    expect(redsOf(picture).length).to.equal(2);
    expect(picture.at(70, 57)[0]).to.be.closeTo(77, 1);
    expect(
      picture.count(([red], _, y) => y < 20 && red < 152),
      "speckle on the open wall",
    ).to.equal(0);
    // Down through the shadow: two edges, each of a pixel or two.
    expect(picture.count(([red], x) => x === 70 && red > 78 && red < 152)).to.be.within(1, 4);
  });
}

for (const kind of KINDS) {
  pixelTest(`an area light and a cluster give flat pools on ${kind}`, async (stage) => {
    const { scene, camera, ball } = wallScene(stage, kind);
    ball.dispose();
    // Babylon would download these tables, which only its highlights need.
    const table = textureOf(scene, [Color3.White()]);
    scene._ltcTextures = { LTC1: table, LTC2: table };
    const area = new RectAreaLight("area", new Vector3(0, 0, 0.4), 0.6, 0.6, scene);
    area.intensity = 2;
    // It shines along -z.
    scene.getMeshByName("wall").rotation.y = Math.PI;
    camera.alpha += Math.PI;
    const picture = await stage.shoot(scene);
    expect(redsOf(picture).filter(Boolean)).to.deep.equal([51, 102, 153]);
    expect(picture.at(48, 48)[0]).to.equal(153);

    area.dispose();
    Object.assign(camera, { mode: 0, fov: 0.4 });
    const lamp = new PointLight("lamp", new Vector3(0, 0, 0.5), scene);
    Object.assign(lamp, { range: 20, intensity: kind === "PBR" ? 0.5 : 1, falloffType: Light.FALLOFF_DEFAULT });
    const alone = await stage.shoot(scene);
    new ClusteredLightContainer("cluster", [lamp], scene);
    expect((await stage.shoot(scene)).differences(alone, 2)).to.be.below(10);
    expect(redsOf(alone).length).to.be.within(2, 3);
  });

  pixelTest(`a lightmap is banded on ${kind}, added, multiplied or in the place of a light`, async (stage) => {
    const { scene, ball, material } = wallScene(stage, kind);
    ball.dispose();
    material.lightmapTexture = textureOf(scene, [Color3.Black(), Color3.White()]);
    material.lightmapTexture.updateSamplingMode(2);
    const added = await stage.shoot(scene);
    expect(redsOf(added)).to.deep.equal([0, 51, 102, 153]);

    const sun = new DirectionalLight("sun", Vector3.Forward(), scene);
    material.useLightmapAsShadowmap = true;
    expect(redsOf(await stage.shoot(scene))).to.deep.equal([51, 102, 153]);

    sun.lightmapMode = Light.LIGHTMAP_SHADOWSONLY;
    expect((await stage.shoot(scene)).differences(added, 1)).to.equal(0);
  });
}

const COLOR = new Color3(0.9, 0.7, 0.5);
const threeBands = (color) => (point) => color.scale(Math.ceil(3 * (0.5 - 0.5 * point.x)) / 3);

pixelTest("OpenPBRMaterial takes bands from a sun, a sky and an environment, and lets them go", async (stage) => {
  const { scene, ball } = ballScene(stage, "Standard");
  // Babylon would download this noise.
  OpenPBRMaterial._noiseTextures[scene.uniqueId] = textureOf(scene, [Color3.Gray()]);
  const material = (ball.material = new OpenPBRMaterial("open", scene));
  Object.assign(material, { baseColor: COLOR.toLinearSpace(), baseMetalness: 1 });
  const sun = new DirectionalLight("sun", Vector3.Right(), scene);
  const plain = await stage.shoot(scene);
  const toon = new ToonMaterialPlugin(material, { bands: 3 });
  expect(compare(await stage.shoot(scene), threeBands(COLOR))).to.be.at.most(2);
  toon.isEnabled = false;
  expect((await stage.shoot(scene)).differences(plain)).to.equal(0);

  toon.isEnabled = true;
  sun.dispose();
  scene.environmentTexture = environment(scene, [90, 255, 200, 200, 200, 200]);
  expect(tonesOf(await stage.shoot(scene)).length).to.equal(3);
  scene.environmentIntensity = 0;
  new HemisphericLight("sky", Vector3.Left(), scene);
  expect(compare(await stage.shoot(scene), threeBands(COLOR))).to.be.at.most(2);
});

// These two classes are GLSL only, and on WebGPU Babylon downloads a compiler for them.
pixelTest(
  "CustomMaterial and PBRCustomMaterial keep their own code under the bands",
  async (stage) => {
    const { scene, ball } = ballScene(stage, "Standard");
    new DirectionalLight("sun", Vector3.Right(), scene);
    for (const material of [
      new CustomMaterial("custom", scene).Fragment_Custom_Diffuse("result = vec3(0.9, 0.7, 0.5);"),
      new PBRCustomMaterial("pbr", scene).Fragment_Custom_Albedo("result = toLinearSpace(vec3(0.9, 0.7, 0.5));"),
    ]) {
      ball.material = material;
      new ToonMaterialPlugin(material, { bands: 3 });
      expect(compare(await stage.shoot(scene), threeBands(COLOR)), material.name).to.be.at.most(2);
    }
  },
  { only: "webgl2" },
);

import {
  Color3,
  CreatePlane,
  DirectionalLight,
  HemisphericLight,
  PointLight,
  RawTexture,
  Scene,
  ShadowGenerator,
  Vector3,
} from "@babylonjs/core";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { colorDistance } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ballScene, environment, KINDS, materialOf, tonesOf } from "./ball.js";

const isBody = ([red]) => red > 0;

for (const kind of KINDS) {
  pixelTest(`the plugin is added late to a frozen, shiny ${kind} material, changed and switched off`, async (stage) => {
    const { scene, material } = ballScene(stage, kind);
    new HemisphericLight("sky", new Vector3(0, 1, -0.3), scene);
    material.reflectionTexture = environment(scene, [20, 30, 90, 10, 40, 60]);
    if (kind === "PBR") material.clearCoat.isEnabled = material.sheen.isEnabled = true;
    const plain = await stage.shoot(scene);
    material.freeze();

    const toon = new ToonMaterialPlugin(material);
    expect(() => tonesOf(plain)).to.throw("not flat");
    expect(tonesOf(await stage.shoot(scene)).length).to.equal(3);
    toon.bands = 2;
    expect(tonesOf(stage.frame(scene)).length).to.equal(2);
    scene.blockMaterialDirtyMechanism = true;
    toon.isEnabled = false;
    expect((await stage.shoot(scene)).differences(plain)).to.equal(0);
  });

  pixelTest(`${kind} keeps its normal map, vertex colours, emissive, alpha, fog and exposure`, async (stage) => {
    const { scene, ball, material } = ballScene(stage, kind);
    ball.dispose();
    const wall = Object.assign(CreatePlane("wall", { size: 3 }, scene), { material });
    wall.setVerticesData("color", Array(4).fill([1, 0.5, 0.25, 1]).flat());
    // The left half leans one way and the right half the other.
    const normals = new Uint8Array([20, 128, 200, 255, 235, 128, 200, 255]);
    material.bumpTexture = RawTexture.CreateRGBATexture(normals, 2, 1, scene, false, false, 1);
    Object.assign(material, { emissiveColor: new Color3(0, 0.1, 0), alpha: 0.7 });
    Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: 0, fogEnd: 40, fogColor: Color3.Red() });
    scene.imageProcessingConfiguration.exposure = 1.2;
    const sky = new HemisphericLight("sky", Vector3.Right(), scene);
    const toon = new ToonMaterialPlugin(material, { bands: [{ upTo: 0.5, level: 0 }, { level: 1 }] });
    const banded = await stage.shoot(scene);

    // Babylon's own picture under full, even light and under none gives the two tones.
    toon.isEnabled = false;
    Object.assign(material, kind === "PBR" ? { metallic: 0, specularIntensity: 0 } : { specularColor: Color3.Black() });
    sky.groundColor = Color3.White();
    const lit = (await stage.shoot(scene)).at(20, 48);
    sky.intensity = 0;
    const dark = stage.frame(scene).at(20, 48);

    const [low, high] = [banded.at(20, 48), banded.at(76, 48)].sort((a, b) => a[0] - b[0]);
    expect(colorDistance(low, dark)).to.be.at.most(2);
    expect(colorDistance(high, lit)).to.be.at.most(3);
    expect(colorDistance(lit, dark)).to.be.above(40);
  });

  pixelTest(`an unlit ${kind} material stays unlit, and inflates with its shadow and bounds`, async (stage) => {
    const { scene, ball, material } = ballScene(stage, kind, Color3.Red());
    Object.assign(material, kind === "PBR" ? { unlit: true } : { disableLighting: true, emissiveColor: Color3.Red() });
    ball.scaling.setAll(0.25);
    const wall = CreatePlane("wall", { size: 4 }, scene);
    Object.assign(wall, { material: materialOf("Standard", Color3.Green(), scene), receiveShadows: true });
    wall.material.specularColor = Color3.Black();
    wall.position.z = 1;
    const sun = new DirectionalLight("sun", new Vector3(1.2, 0, 1), scene);
    Object.assign(sun, { position: new Vector3(-6, 0, -5), shadowMinZ: 1, shadowMaxZ: 14 });
    new ShadowGenerator(256, sun).addShadowCaster(ball).usePercentageCloserFiltering = true;
    ball.position.x = -0.7;
    const shadowed = (picture) => picture.count(([red, green]) => red === 0 && green < 80);
    const plain = await stage.shoot(scene);

    const toon = new ToonMaterialPlugin(material, { rim: true });
    expect((await stage.shoot(scene)).differences(plain)).to.equal(0);

    toon.inflate = 0.5;
    const inflated = await stage.shoot(scene);
    expect(inflated.count(isBody) / plain.count(isBody)).to.be.closeTo(2.25, 0.1);
    expect(shadowed(inflated) / shadowed(plain)).to.be.closeTo(2.25, 0.15);

    toon.inflate = 2;
    ball.position.x = -1.8;
    expect(stage.frame(scene).count(isBody), "only the inflated part is in view").to.be.above(100);

    ball.position.x = -0.7;
    toon.isEnabled = false;
    expect((await stage.shoot(scene)).differences(plain)).to.equal(0);
  });
}

pixelTest("an inflated material that takes its own shadow is added before the first frame", async (stage) => {
  const { scene, ball, material } = ballScene(stage, "Standard");
  new ToonMaterialPlugin(material, { inflate: 0.2 });
  const sun = new DirectionalLight("sun", new Vector3(1, 0, 0.3), scene);
  Object.assign(sun, { position: new Vector3(-5, 0, -1.5), shadowMinZ: 1, shadowMaxZ: 10 });
  const shadows = new ShadowGenerator(256, sun).addShadowCaster(ball);
  Object.assign(shadows, { usePercentageCloserFiltering: true, bias: 0.02 });
  ball.receiveShadows = true;

  const picture = await stage.shoot(scene);

  expect(picture.count(isBody) / (Math.PI * 38.4 ** 2)).to.be.closeTo(1.44, 0.02);
  expect(tonesOf(picture).length).to.equal(3);
});

pixelTest("an inflated, see-through caster has a shadow under a point light", async (stage) => {
  const { scene, ball, material } = ballScene(stage, "Standard", Color3.Red());
  new ToonMaterialPlugin(material, { inflate: 1 });
  material.alpha = 0.99;
  ball.scaling.setAll(0.1);
  ball.position.x = -1;
  const wall = CreatePlane("wall", { size: 4 }, scene);
  Object.assign(wall, { material: materialOf("Standard", Color3.Green(), scene), receiveShadows: true });
  wall.position.z = 1;
  const lamp = Object.assign(new PointLight("lamp", new Vector3(-2, 0, -1), scene), {
    shadowMinZ: 0.1,
    shadowMaxZ: 10,
  });
  const shadows = new ShadowGenerator(256, lamp).addShadowCaster(ball);
  shadows.transparencyShadow = shadows.enableSoftTransparentShadow = true;

  const picture = await stage.shoot(scene);

  // The shadow of the plain ball would end 8 pixels above the middle, and that of the inflated one ends at 16.
  const isDarkAt = (row) => picture.count(([, green], x, y) => y === row && Math.abs(x - 48) < 5 && green < 20) > 6;
  expect([36, 28].map(isDarkAt)).to.deep.equal([true, false]);
});

pixelTest("a specular-glossiness metal keeps its colour, under a sky and an environment", async (stage) => {
  const { scene, material } = ballScene(stage, "PBR", Color3.Black());
  Object.assign(material, { metallic: null, roughness: null });
  material.reflectivityColor = new Color3(1, 0.8, 0.4).toLinearSpace();
  scene.environmentTexture = environment(scene, [255, 90, 200, 60, 100, 160]);
  new HemisphericLight("sky", Vector3.Up(), scene);
  new ToonMaterialPlugin(material);

  const picture = await stage.shoot(scene);

  expect(colorDistance(tonesOf(picture)[2], [255, 204, 102])).to.be.at.most(1);
  expect(picture.at(20, 50), "the sky alone places the bands").to.deep.equal(picture.at(76, 50));
});

pixelTest("a mirrored instance follows when the plugin is switched off", async (stage) => {
  const { scene, ball, material } = ballScene(stage, "Standard");
  new HemisphericLight("sky", Vector3.Up(), scene);
  ball.createInstance("mirrored").scaling.x = -1;
  ball.position.x = 2;
  const plain = await stage.shoot(scene);

  const toon = new ToonMaterialPlugin(material);
  expect(tonesOf(await stage.shoot(scene)).length).to.equal(3);
  toon.isEnabled = false;
  expect((await stage.shoot(scene)).differences(plain)).to.equal(0);
});

import {
  CascadedShadowGenerator,
  Color3,
  ImportMeshAsync,
  LoadAssetContainerAsync,
  SceneSerializer,
} from "@babylonjs/core";
import { applyToon, toonPluginOf } from "../../../src/index.js";
import { isBody, isInk } from "../support/inkMeasure.js";
import { colorDistance } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { CELL, modelOf, mtoon0, mtoon1 } from "./files.js";
import { fileOf, gridScene, imageOf, load, PAINTS, shootAfter } from "./rig.js";
import { mapped } from "./sweeps.js";

const LINE = {
  outlineWidthMode: "worldCoordinates",
  outlineWidthFactor: 0.2,
  outlineColorFactor: [1, 0, 0],
  outlineLightingMixFactor: 0,
};

/** A material that shows this colour in any light. */
const glowing = (emissiveFactor: number[], block = {}, { alpha = 1, ...core } = {}) =>
  mtoon1({ shadeColorFactor: [0, 0, 0], ...block }, { color: [0, 0, 0, alpha], emissiveFactor, ...core });

/** How many pixels of ink lie on a row, between two columns. */
const inkAcross = (picture, row: number, from: number, to: number) =>
  picture.count((color, x, y) => y === row && x >= from && x < to && isInk(color));

pixelTest("lines have their authored width, and materials without one have none", async (stage) => {
  const blocks = [
    LINE,
    LINE,
    { ...LINE, outlineWidthMode: "screenCoordinates", outlineWidthFactor: 0.05 },
    { ...LINE, outlineWidthMultiplyTexture: { index: 0 } },
    { ...LINE, outlineWidthMode: "none" },
    { ...LINE, outlineWidthFactor: 0 },
  ];
  const { scene } = gridScene(stage, 6, 1, { pixels: 100 });
  const materials = blocks.map((block) => glowing([0, 1, 0], block));
  await load(
    scene,
    modelOf(materials, { images: [imageOf(() => [1, 0.5, 0])], nodes: [{}, { scale: [0.5, 0.5, 0.5] }] }),
  );
  const picture = await stage.shoot(scene);

  const world = (0.2 * 100) / CELL;
  [world, world, 5, world / 2, 0, 0].forEach((width, i) =>
    expect(inkAcross(picture, 50, 100 * i, 100 * (i + 1)) / 2, `ball ${i}`).to.be.closeTo(width, width && 0.6),
  );
});

pixelTest("the width map moves with the UVs", async (stage) => {
  const { scene } = gridScene(stage, 1, 1, { pixels: 100 });
  const block = { ...LINE, outlineWidthMultiplyTexture: { index: 0 }, uvAnimationScrollYSpeedFactor: 0.5 };
  await load(scene, modelOf([glowing([0, 1, 0], block)], { images: [imageOf((_, v) => [0, Number(v < 0.5), 0])] }));

  const [before, after] = [await stage.shoot(scene), await shootAfter(stage, scene, 1)];
  expect([30, 70].map((row) => inkAcross(before, row, 0, 100) > 10)).to.eql([true, false]);
  expect([30, 70].map((row) => inkAcross(after, row, 0, 100) > 10)).to.eql([false, true]);
});

pixelTest("alpha modes, sides, depth write and the queue hold", async (stage) => {
  const [RED, GREEN] = [
    [1, 0, 0],
    [0, 1, 0],
  ];
  const blended = (color, renderQueueOffsetNumber, transparentWithZWrite = false) =>
    glowing(color, { renderQueueOffsetNumber, transparentWithZWrite }, { alpha: 0.5, alphaMode: "BLEND" });
  const redOverGreen = [128, 64, 64];
  const greenOverRed = [64, 128, 64];
  // A red square before a green one, on blue.
  const cases = [
    [glowing(RED, {}, { alpha: 0.1 }), glowing(GREEN), [255, 0, 0]],
    [glowing(RED, {}, { alpha: 0.6, alphaMode: "MASK" }), glowing(GREEN), [255, 0, 0]],
    [glowing(RED, {}, { alphaMode: "MASK", alphaCutoff: 0.7, map: { index: 0 } }), glowing(GREEN), [0, 255, 0]],
    [blended(RED, 0), blended(GREEN, 0), redOverGreen],
    [blended(RED, -1), blended(GREEN, 0), greenOverRed],
    [blended(RED, -2), blended(GREEN, -1), greenOverRed],
    [blended(RED, 9, true), blended(GREEN, -9), [128, 0, 128]],
    [blended(RED, 0, true), blended(GREEN, 1, true), [128, 0, 128]],
    [blended(RED, 1, true), blended(GREEN, 0, true), redOverGreen],
    [glowing(RED), glowing(GREEN), [0, 255, 0], "turned"],
    [glowing(RED, {}, { doubleSided: true }), glowing(GREEN), [255, 0, 0], "turned"],
  ];
  const nodes = cases.flatMap(([, , , isTurned], i) =>
    [1, 0].map((z) => ({
      translation: [(i - (cases.length - 1) / 2) * CELL, 0, z],
      rotation: isTurned && z ? [0, 1, 0, 0] : [0, 0, 0, 1],
    })),
  );
  const { scene } = gridScene(stage, cases.length, 1, { pixels: 16 });
  const materials = cases.flatMap((each) => each.slice(0, 2));
  await load(scene, modelOf(materials, { shape: "square", nodes, images: [imageOf(() => [1, 1, 1, 0.6])] }));
  const picture = await stage.shoot(scene);

  cases.forEach(([, , color], i) =>
    expect(colorDistance(picture.at(16 * i + 8, 8), color), `case ${i}`).to.be.below(3),
  );
});

pixelTest("copies, saves and later looks keep the authored picture", async (stage) => {
  const materials = [
    mapped({ ...LINE, outlineLightingMixFactor: 0.5, outlineWidthMultiplyTexture: { index: 1 } }),
    mtoon1(),
  ];
  const bytes = modelOf(materials, { images: PAINTS.map((paint) => imageOf(paint)) });
  const { scene } = gridScene(stage, 2, 1);
  const container = await LoadAssetContainerAsync(fileOf(bytes), scene);
  expect((await stage.shoot(scene)).count((color) => colorDistance(color, [0, 0, 255]) > 0)).to.equal(0);
  container.addAllToScene();
  const authored = await stage.shoot(scene);
  const expectAuthored = async (when: string) =>
    expect((await stage.shoot(scene)).differences(authored, 1), when).to.equal(0);
  expect(authored.count(([r, g, b]) => r > 150 && g < 5 && b < 5)).to.be.above(150);

  const look = applyToon(scene);
  await expectAuthored("under a look");
  look.set({ replaceAuthored: true });
  expect((await stage.shoot(scene)).differences(authored, 10)).to.be.above(1500);
  look.set({ replaceAuthored: false });
  await expectAuthored("after a look replaced it");

  container.removeAllFromScene();
  for (const [cloneMaterials, doNotInstantiate] of [
    [true, true],
    [true, true],
    [false, true],
    [false, false],
  ]) {
    const { rootNodes } = container.instantiateModelsToScene(undefined, cloneMaterials, { doNotInstantiate });
    await expectAuthored(`in a copy: ${[cloneMaterials, doNotInstantiate]}`);
    rootNodes[0].dispose(false, cloneMaterials);
  }
  container.dispose();

  const { meshes } = await load(scene, bytes);
  await expectAuthored("loaded under a look");
  look.dispose();
  const surface = await stage.shoot(scene);
  const saved = JSON.stringify(await SceneSerializer.SerializeAsync(scene));
  meshes[0].dispose(false, true);
  expect(scene.textures.map(({ name }) => name).filter((name) => name.startsWith("material"))).to.eql([]);

  const { scene: other } = gridScene(stage, 2, 1);
  await ImportMeshAsync(new File([saved], "saved.babylon"), other);
  expect(other.materials.filter((material) => toonPluginOf(material)?.isAuthored)).to.have.length(2);
  applyToon(other);
  expect((await stage.shoot(other)).differences(surface, 1)).to.equal(0);
});

pixelTest(
  "every map at once, with tangents, a second UV set and cascaded shadows, fits the device",
  async (stage) => {
    const { scene, sun } = gridScene(stage, 1, 1);
    const block = { ...LINE, outlineLightingMixFactor: 0.5, outlineWidthMultiplyTexture: { index: 1 } };
    const material = mapped(block, { map: { index: 0 }, normalTexture: { index: 0 }, doubleSided: true });
    const { meshes } = await load(scene, modelOf([material], { images: PAINTS.map((paint) => imageOf(paint)) }));
    const ball = meshes[1];
    ball.setVerticesData("uv2", ball.getVerticesData("uv"));
    ball.setVerticesData("tangent", Array(ball.getTotalVertices()).fill([1, 0, 0, 1]).flat());
    ball.receiveShadows = true;
    new CascadedShadowGenerator(64, sun).addShadowCaster(ball);
    const picture = await stage.shoot(scene);

    expect(picture.count(([r, g, b]) => r > 150 && g < 5 && b < 5)).to.be.above(100);
    expect(picture.at(24, 24)[1]).to.be.above(30);
  },
  { only: "webgpu" },
);

pixelTest("a map whose image is broken is left out, and the model shows", async (stage) => {
  const { scene } = gridScene(stage, 2, 1);
  const broken = { index: 0 };
  const block = { ...LINE, shadeMultiplyTexture: broken, matcapTexture: broken, outlineWidthMultiplyTexture: broken };
  const materials = [glowing([0, 1, 0], block, { normalTexture: broken }), glowing([0, 1, 0], LINE)];
  const bytes = modelOf(materials, { images: ["data:image/png;base64,AAAA"] });
  (await LoadAssetContainerAsync(fileOf(bytes), scene)).addAllToScene();
  const picture = await stage.shoot(scene);

  expect(picture.count((color, x, y) => x < 48 && colorDistance(color, picture.at(x + 48, y)) > 1)).to.be.below(5);
  expect([picture.count(isInk), picture.count(isBody)].map((count) => count > 500)).to.eql([true, true]);
});

pixelTest("VRM 0.x's unlit shaders are unlit, with their alpha and their place in the queue", async (stage) => {
  const unlit = (name, _Color, renderQueue = -1) => ({
    vrm0: { shader: `VRM/Unlit${name}`, renderQueue, vectorProperties: { _Color }, textureProperties: { _MainTex: 0 } },
  });
  const green = mtoon0(
    { _BlendMode: 2 },
    { _Color: [0, 0, 0, 0.5], _ShadeColor: [0, 0, 0, 1], _EmissionColor: [0, 1, 0] },
  );
  // A red square before a green one, on blue.
  const cases = [
    [unlit("Texture", [1, 0, 0, 1]), [255, 0, 0]],
    [unlit("Cutout", [1, 0, 0, 0.9]), [0, 128, 128]],
    [unlit("Transparent", [1, 0, 0, 1]), [128, 64, 64]],
    [unlit("Transparent", [1, 0, 0, 1], 2999), [64, 128, 64]],
    [unlit("TransparentZWrite", [1, 0, 0, 1]), [128, 0, 128]],
  ];
  const nodes = cases.flatMap((_, i) => [1, 0].map((z) => ({ translation: [(i - 2) * CELL, 0, z] })));
  const { scene } = gridScene(stage, cases.length, 1, { pixels: 16 });
  scene.ambientColor = Color3.White();
  const materials = cases.flatMap(([red]) => [red, green]);
  await load(scene, modelOf(materials, { shape: "square", nodes, images: [imageOf(() => [1, 1, 1, 0.5])] }));
  const picture = await stage.shoot(scene);

  cases.forEach(([, color], i) => expect(colorDistance(picture.at(16 * i + 8, 8), color), `case ${i}`).to.be.below(3));
});

pixelTest("VRM 0.x reads its width map and its animation mask from red", async (stage) => {
  const { scene, sky } = gridScene(stage, 1, 1, { pixels: 100 });
  sky.diffuse = sky.groundColor = Color3.Black();
  const material = mtoon0(
    { _OutlineWidthMode: 1, _OutlineWidth: 20, _UvAnimScrollX: 1 },
    { _Color: [0, 0, 0, 1], _ShadeColor: [0, 0, 0, 1], _EmissionColor: [0, 1, 0, 1], _OutlineColor: [1, 0, 0, 1] },
    { _OutlineWidthTexture: 0, _UvAnimMaskTexture: 0, _EmissionMap: 1 },
  );
  const images = [imageOf(() => [0.5, 0, 0]), imageOf((u) => [0, Number(u < 0.5), 0])];
  await load(scene, modelOf([material], { images }));
  const picture = await shootAfter(stage, scene, 1);

  expect(inkAcross(picture, 50, 0, 100) / 2).to.be.closeTo(4, 0.6);
  expect([30, 70].map((x) => isBody(picture.at(x, 50)))).to.eql([false, true]);
});

import { Color3, CreateBox, ShadowGenerator } from "@babylonjs/core";
import { environment } from "../shading/ball.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { modelOf, mtoon1 } from "./files.js";
import { errorsOf } from "./formula.js";
import { gridScene, imageOf, load, PAINTS, shootAfter, SUN } from "./rig.js";
import { FACTORS, MAPS } from "./sweeps.js";

function expectFormulas(picture, materials, columns, setting = {}) {
  const errors = errorsOf(picture, materials, columns, setting);
  expect(Math.max(...errors), errors.map(Math.round).join(" ")).to.be.below(3);
}

pixelTest("every factor follows the formulas", async (stage) => {
  const { scene } = gridScene(stage, 7, 4);
  await load(scene, modelOf(FACTORS, { columns: 7 }));
  const picture = await stage.shoot(scene);
  await picture.save(`mtoon-factors-${stage.backend}`);
  expectFormulas(picture, FACTORS, 7);
});

pixelTest("every map follows the formulas, at rest and in motion, in either handedness", async (stage) => {
  for (const isRightHanded of [false, true]) {
    const { scene } = gridScene(stage, 4, 2, { isRightHanded });
    await load(scene, modelOf(MAPS, { columns: 4, images: PAINTS.map((paint) => imageOf(paint)) }));
    const still = await stage.shoot(scene);
    expectFormulas(still, MAPS, 4);

    scene.freezeMaterials();
    const later = await shootAfter(stage, scene, 1.5);
    await later.save(`mtoon-maps-${stage.backend}`);
    expectFormulas(later, MAPS, 4, { time: 1.5 });
    expect(later.differences(still, 10)).to.be.above(2000);
  }
});

pixelTest(
  "an engine with exact sRGB and no uniform buffers follows them too",
  async (stage) => {
    stage.engine.disableUniformBuffers = true;
    const { scene } = gridScene(stage, 4, 2);
    await load(scene, modelOf(MAPS, { columns: 4, images: PAINTS.map((paint) => imageOf(paint)) }));
    expectFormulas(await shootAfter(stage, scene, 1), MAPS, 4, { time: 1 });
  },
  { engine: { useExactSrgbConversions: true }, only: "webgl2" },
);

pixelTest("an environment and the scene's ambient colour are ambient light beside a sun", async (stage) => {
  const materials = [
    ...FACTORS.slice(13, 15),
    mtoon1({ parametricRimColorFactor: [0.5, 0.5, 0.5], parametricRimLiftFactor: 0.7 }),
  ];
  const { scene, sky } = gridScene(stage, 3, 1);
  sky.dispose();
  scene.environmentTexture = environment(scene, Array(6).fill(100));
  scene.ambientColor = new Color3(0.1, 0, 0);
  await load(scene, modelOf(materials));
  const color = [0.1, 0, 0].map((flat) => flat + (100 / 255) ** 2.2);
  expectFormulas(await stage.shoot(scene), materials, 3, { sky: { color, ground: color } });
});

pixelTest("normals that point from the eye, as on hair, get all the rim", async (stage) => {
  const { scene } = gridScene(stage, 1, 1);
  const block = { shadeColorFactor: [0, 0, 0], parametricRimColorFactor: [0, 1, 0], rimLightingMixFactor: 0 };
  const { meshes } = await load(scene, modelOf([mtoon1(block, { color: [0, 0, 0, 1] })], { shape: "square" }));
  meshes[1].setVerticesData("normal", Array(4).fill([0.8, 0, -0.6]).flat());

  expect((await stage.shoot(scene)).at(24, 24)).to.eql([0, 255, 0]);
});

pixelTest("a cast shadow takes the shade colour", async (stage) => {
  const { scene, sun } = gridScene(stage, 2, 1);
  const blocks = [{}, { shadingShiftFactor: 0.8, shadingToonyFactor: 0.2 }];
  const { meshes } = await load(scene, modelOf(blocks.map((block) => mtoon1(block))));
  for (const mesh of meshes) mesh.receiveShadows = true;
  const roof = CreateBox("roof", { size: 6 }, scene);
  roof.position = SUN.toward.multiplyByFloats(-12, 12, 12);
  Object.assign(sun, { position: roof.position.scale(2), shadowMinZ: 0, shadowMaxZ: 50 });
  new ShadowGenerator(64, sun).addShadowCaster(roof);

  expectFormulas(
    await stage.shoot(scene),
    blocks.map(() => mtoon1({ shadingShiftFactor: -5 })),
    2,
  );
});

import { Color3, DirectionalLight, MeshBuilder, PBRMaterial, RawTexture, Texture, Vector3 } from "@babylonjs/core";
import { distancesToBody } from "../support/inkMeasure.js";
import { colorDistance } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import {
  ball,
  beforeAndAfter,
  box,
  countDraws,
  expectEven,
  expectEvenLine,
  isBody,
  isInk,
  moved,
  paint,
  rig,
  runsAlong,
  turned,
} from "./kit.js";

const card = (size = 2) => paint(MeshBuilder.CreatePlane("card", { size }));
const strip = (scene, texels) =>
  RawTexture.CreateRGBATexture(
    Uint8Array.from(texels.flat()),
    texels.length,
    1,
    scene,
    false,
    false,
    Texture.NEAREST_SAMPLINGMODE,
  );

pixelTest("width comes from a texture's channel, or from the vertex colour", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const mesh = card();
  const texture = strip(scene, [
    [0, 255, 0, 255],
    [255, 102, 0, 255],
  ]);
  const widths = async (widthMap) => runsAlong((await beforeAndAfter(stage, scene, { width: 10, widthMap })).inked, 80);
  expect(await widths({ texture, channel: "g" })).to.deep.equal([10, 4]);
  expect(await widths({ texture })).to.deep.equal([10]);

  mesh.useVertexColors = false;
  mesh.setVerticesData(
    "color",
    [0.2, 0.8, 0.8, 0.2].flatMap((blue) => [1, 1, blue, 1]),
  );
  expect(await widths({ channel: "b" })).to.deep.equal([2, 8]);
});

pixelTest("a depth offset hides shallow inner lines and keeps the outer one", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  card();
  moved(card(0.5), 0, 0, -0.5);
  expect(runsAlong((await beforeAndAfter(stage, scene)).inked, 80)).to.deep.equal([6, 6, 6, 6]);
  expect(runsAlong((await beforeAndAfter(stage, scene, { depthOffset: 0.6 })).inked, 80)).to.deep.equal([6, 6]);
});

pixelTest("the line fades with distance", async (stage) => {
  const { scene, camera } = stage.scene({ width: 160 });
  card();
  await beforeAndAfter(stage, scene, { width: 8, fade: { start: 10, end: 30 } });
  for (const [distance, widths] of [
    [8, [8, 8]],
    [20, [4, 4]],
    [31, []],
  ]) {
    camera.radius = distance;
    expect(runsAlong(await stage.shoot(scene), 80)).to.deep.equal(widths);
  }
});

pixelTest("ink takes the albedo under it, on Standard and PBR", async (stage) => {
  for (const isPbr of [false, true]) {
    const { scene } = stage.scene({ width: 160 });
    const texture = strip(scene, [
      [200, 100, 0, 255],
      [0, 200, 200, 255],
    ]);
    const mesh = card();
    if (isPbr) mesh.material = Object.assign(new PBRMaterial("pbr"), { albedoTexture: texture, metallic: 1 });
    else mesh.material.diffuseTexture = texture;
    const { inked } = await beforeAndAfter(stage, scene, { color: "#000", albedo: { brightness: 0.5 } });
    expect(colorDistance(inked.at(29, 80), [100, 50, 0])).to.be.at.most(2);
    expect(colorDistance(inked.at(130, 80), [0, 100, 100])).to.be.at.most(2);
  }
});

pixelTest("ink is multiplied by the lit colour", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  new DirectionalLight("sun", new Vector3(-0.8, 0, 0.6), scene);
  paint(card(), { disableLighting: false, emissiveColor: Color3.Black(), specularColor: Color3.Black() });
  for (const lit of [1, 0.5]) {
    const { inked } = await beforeAndAfter(stage, scene, { lit });
    expect(inked.at(29, 80)[0]).to.be.closeTo(255 * (1 - lit + lit * 0.6 ** 2.2) ** (1 / 2.2), 2);
  }
});

pixelTest("a silhouette is one line round a group, with none inside", async (stage) => {
  const { scene } = stage.scene({ width: 160, distance: 5 });
  const meshes = [moved(ball(1.5), -0.4, 0, -1), moved(turned(box(1.2)), 0.5, 0, 1)];
  const { bare, ink } = await expectEvenLine(stage, scene, { blot: 0.002 }, { silhouette: true });
  ink.addMesh(meshes[1], { ...ink.optionsOf(meshes[1]), silhouette: { group: 1 } });
  const inked = await stage.shoot(scene);
  expectEven({ bare, inked }, { blot: 0.1 });
  expect(runsAlong(inked, 80), "two groups").to.have.length(3);
});

pixelTest("x-ray shows the hidden part of the line in its own colour", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const mesh = ball();
  moved(paint(card(), { emissiveColor: Color3.Black() }), 1, 0, -2);
  const { bare, inked } = await beforeAndAfter(stage, scene, { xray: { color: "#ff0" } }, [mesh]);
  const isYellow = (color) => colorDistance(color, [255, 255, 0]) === 0;
  expect([runsAlong(inked, 80), runsAlong(inked, 80, isYellow)]).to.deep.equal([[6], [6]]);
  expect(inked.count((color, x) => isYellow(color) && x < 80)).to.equal(0);
  expect(inked.count(isYellow) / inked.count(isInk)).to.be.closeTo(1, 0.05);
  expect(inked.count(isBody)).to.equal(bare.count(isBody));
});

for (const [path, options] of Object.entries({ batched: {}, material: { widthMap: true } })) {
  pixelTest(`creases ink the visible edges that are sharp enough, on the ${path} path`, async (stage) => {
    const { scene } = stage.scene({ width: 160 });
    const mesh = box();
    mesh.rotation.y = Math.PI / 4 - 0.1;
    const row = async (creases) => runsAlong((await beforeAndAfter(stage, scene, { ...options, creases })).inked, 80);
    expect(await row({ angle: 80, width: 0.5 })).to.deep.equal([6, 3, 6]);
    expect(await row({ angle: 100 })).to.deep.equal([6, 6]);
  });
}

pixelTest("creases follow skinning", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const mesh = paint(
    MeshBuilder.CreateCylinder("post", { height: 2, diameter: 1.2, subdivisions: 8, tessellation: 4 }),
  );
  const bend = rig(mesh, 3);
  bend(0.3);
  const skinned = (await beforeAndAfter(stage, scene, { creases: { angle: 70 } })).inked;
  mesh.setVerticesData("position", mesh.getPositionData(true));
  bend(0);
  const baked = await stage.shoot(scene);
  expect(runsAlong(skinned, 80)).to.have.length(3);
  expect(skinned.differences(baked)).to.be.below(20);
});

pixelTest("wobble varies the width within its amount, still or boiling at its rate", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  scene.useConstantAnimationDeltaTime = true;
  turned(box());
  const { bare, inked, ink } = await beforeAndAfter(stage, scene, { wobble: { amount: 0.5 } });
  const distances = distancesToBody(bare, 12);
  const inkShare = (from, to) => {
    const isInRing = (x, y) => distances[160 * y + x] > from && distances[160 * y + x] <= to;
    return inked.count((color, x, y) => isInRing(x, y) && isInk(color)) / inked.count((_, x, y) => isInRing(x, y));
  };
  expect(inkShare(0, 3)).to.be.above(0.99);
  expect(inkShare(6, 7)).to.be.within(0.2, 0.8);
  expect(inkShare(10.5, 12)).to.equal(0);

  const changesIn = (frames) => {
    const pictures = Array.from({ length: frames + 1 }, () => stage.frame(scene));
    return pictures.slice(1).filter((picture, i) => picture.differences(pictures[i]) > 0).length;
  };
  expect(changesIn(10)).to.equal(0);
  ink.addMesh(scene.meshes[0], { width: 6, wobble: { rate: 12.5 } });
  // Frames are 16 ms apart.
  expect(changesIn(20)).to.equal(4);
});

pixelTest("a hull along the mesh's own normals is the classic one, cracks included", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const smooth = ball();
  await expectEvenLine(stage, scene, {}, { ownNormals: true });
  smooth.dispose();
  card();
  const { bare, inked } = await beforeAndAfter(stage, scene, { ownNormals: true });
  expect(inked.differences(bare), "a sheet has no back faces to show").to.equal(0);
});

pixelTest("line art that needs no surface stays in one draw", async (stage) => {
  const { scene } = stage.scene();
  moved(box(0.8), -0.8);
  moved(ball(0.8), 0.8);
  await beforeAndAfter(stage, scene, { creases: true, fade: true, depthOffset: 0.01 });
  expect(countDraws(stage, scene)).to.equal(3);
});

import {
  Color3,
  CreateBox,
  CreateSphere,
  HemisphericLight,
  PBRMaterial,
  StandardMaterial,
  Vector3,
} from "@babylonjs/core";
import { applyToon } from "../../../src/index.js";
import { expect, pixelTest } from "../support/pixelTest.js";

const RED_INK = { width: 3, color: "#ff0000" };
const isInk = ([r, g, b]) => r === 255 && g === 0 && b === 0;

/** Three balls in a row: on StandardMaterial, on PBRMaterial, and with no material. */
function createRow(stage) {
  const { scene } = stage.scene({ width: 192, height: 64, distance: 2.4 });
  new HemisphericLight("sky", new Vector3(0.3, 1, -0.2), scene);
  const balls = [-2, 0, 2].map((x) => {
    const ball = CreateSphere("ball", { segments: 12 }, scene);
    ball.position.x = x;
    return ball;
  });
  balls[0].material = Object.assign(new StandardMaterial("standard", scene), { diffuseColor: Color3.Green() });
  balls[1].material = Object.assign(new PBRMaterial("pbr", scene), { albedoColor: Color3.Green(), metallic: 0 });
  return { scene, balls };
}

const inkIn = (picture, third) => picture.count((color, x) => isInk(color) && Math.floor(x / 64) === third);

function tonesIn(picture, third) {
  const counts = new Map();
  picture.count(
    (color, x) => Math.floor(x / 64) === third && counts.set(`${color}`, (counts.get(`${color}`) ?? 0) + 1),
  );
  counts.delete("0,0,255");
  counts.delete("255,0,0");
  return [...counts.values()].filter((count) => count > 40).length;
}

pixelTest("looks come off in any order, and the earlier picture returns pixel for pixel", async (stage) => {
  const { scene, balls } = createRow(stage);
  const plain = await stage.shoot(scene);
  const options = { bands: 2, rim: false, outline: RED_INK };

  const whole = applyToon(scene, options);
  const wholeAlone = await stage.shoot(scene);
  for (const third of [0, 1, 2]) {
    expect(tonesIn(wholeAlone, third), `tones of ball ${third}`).to.equal(2);
    expect(inkIn(wholeAlone, third), `ink of ball ${third}`).to.be.above(200);
  }

  const twin = applyToon(scene, options);
  expect((await stage.shoot(scene)).differences(wholeAlone), "applied twice").to.equal(0);
  const part = applyToon([balls[0], balls[2]], { ...options, bands: 1, outline: false });
  const layered = await stage.shoot(scene);
  expect([0, 1, 2].map((third) => [tonesIn(layered, third), inkIn(layered, third) > 0])).to.deep.equal([
    [1, false],
    [2, true],
    [1, false],
  ]);

  whole.dispose();
  expect((await stage.shoot(scene)).differences(layered), "without the lowest").to.equal(0);
  part.dispose();
  expect((await stage.shoot(scene)).differences(wholeAlone), "without the highest").to.equal(0);
  twin.dispose();
  expect((await stage.shoot(scene)).differences(plain), "without any").to.equal(0);
});

pixelTest("a mesh added later is toon in its first frame, and an excluded instance has no ink", async (stage) => {
  const { scene, balls } = createRow(stage);
  balls[1].dispose();
  applyToon(scene, { bands: 2, rim: false, outline: RED_INK, exclude: (mesh) => mesh.name === "eyes" });
  await stage.shoot(scene);

  const late = CreateBox("late", {}, scene);
  late.material = balls[0].material.clone("late");
  const first = stage.frame(scene);
  expect(inkIn(first, 1)).to.be.above(200);
  expect(first.differences(await stage.shoot(scene))).to.equal(0);

  late.dispose();
  balls[0].createInstance("eyes").position.x = 0;
  const picture = await stage.shoot(scene);
  expect([inkIn(picture, 0) > 200, inkIn(picture, 1), tonesIn(picture, 1)]).to.deep.equal([true, 0, 2]);
});

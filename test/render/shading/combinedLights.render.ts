import {
  ClusteredLightContainer,
  Color3,
  CreatePlane,
  DirectionalLight,
  HemisphericLight,
  Matrix,
  PointLight,
  ShadowGenerator,
  SpotLight,
  Vector3,
} from "@babylonjs/core";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ballScene, compare, environment, KINDS, pointAt, tonesOf } from "./ball.js";

const everywhere = () => true;

/** Four lights that stay in the scene, so that every arrangement of them shares one shader. */
function rig(stage, kind) {
  const parts = ballScene(stage, kind);
  const { scene, material } = parts;
  const toon = new ToonMaterialPlugin(material, { bands: 3 });
  material.maxSimultaneousLights = 5;
  const suns = [new Vector3(1, -0.3, 0.3), new Vector3(-1, 0.3, -0.3), new Vector3(0, 1, 0.5)].map(
    (direction) => new DirectionalLight("sun", direction, scene),
  );
  const sky = new HemisphericLight("sky", Vector3.Up(), scene);
  const lamp = Object.assign(new PointLight("lamp", new Vector3(-3, 2, -2), scene), { range: 10 });
  const shoot = (intensities: number[]) => {
    [...suns, sky, lamp].forEach((light, i) => (light.intensity = intensities[i] ?? 0));
    return stage.shoot(scene);
  };
  return { ...parts, toon, suns, sky, lamp, shoot };
}

function brightness(picture) {
  let sum = 0;
  const count = picture.count((color, x, y) => !!pointAt(x, y) && (sum += color[1]) >= 0);
  return sum / count;
}

for (const kind of KINDS) {
  pixelTest(`combined lights give few flat tones, and keep their colour and strength, on ${kind}`, async (stage) => {
    const { scene, ball, material, suns, sky, lamp, shoot } = rig(stage, kind);
    const arrangements = {
      sky: [0, 0, 0, 1],
      lamp: [0, 0, 0, 0, 1],
      "three suns": [1, 0.8, 0.6],
      "opposed suns": [1, 1],
      "sun and sky": [1, 0, 0, 0.7],
    };
    for (const [name, intensities] of Object.entries(arrangements)) {
      const tones = tonesOf(await shoot(intensities));
      expect(tones.length, name).to.be.within(2, 3);
      expect(tones.at(-1)[1], name).to.be.within(100, 154);
      expect(tones.at(-1)[1] - tones[0][1], name).to.be.above(35);
    }

    const rising = [[0.3], [0.5], [0.5, 0.3], [0.5, 0.3, 0, 0.2], [1, 0.6, 0, 1]];
    let before = 0;
    for (const intensities of rising) {
      const now = brightness(await shoot(intensities));
      expect(now, `${intensities}`).to.be.above(before + 3);
      before = now;
    }
    expect(brightness(await shoot([0, 0, 0, 0, 0.5]))).to.be.below(0.7 * brightness(await shoot([0, 0, 0, 0, 1])));
    expect(tonesOf(await shoot([]))).to.deep.equal([[0, 0, 0]]);

    [suns[0].diffuse, suns[1].diffuse] = [new Color3(1, 0.2, 0.2), new Color3(0.2, 0.2, 1)];
    const opposed = await shoot([1, 1]);
    expect(tonesOf(opposed).length).to.equal(3);
    expect(opposed.at(15, 48)[0]).to.be.above(3 * opposed.at(15, 48)[2]);
    expect(opposed.at(82, 48)[2]).to.be.above(3 * opposed.at(82, 48)[0]);

    [suns[0].diffuse, sky.diffuse] = [new Color3(1, 0.9, 0.7), new Color3(0.5, 0.7, 1)];
    expect(tonesOf(await shoot([1, 0, 0, 0.6])).length).to.equal(3);

    ball.setEnabled(false);
    CreatePlane("wall", { size: 3 }, scene).material = material;
    suns[2].direction = Vector3.Forward();
    Object.assign(lamp, { position: new Vector3(0, 0, -0.3), range: 1.5, intensity: 1 });
    const wall = await shoot([0, 0, 1, 0, kind === "PBR" ? 0.3 : 1]);
    const pools = tonesOf(wall, everywhere);
    expect(pools.length).to.be.within(2, 3);
    expect([wall.at(0, 0), wall.at(48, 48)]).to.deep.equal([[153, 153, 153], pools.at(-1)]);
  });

  pixelTest(`an environment alone gives bands from its bright side on ${kind}`, async (stage) => {
    const { scene, material } = ballScene(stage, kind);
    scene.environmentTexture = environment(scene, [255, 90, 200, 200, 255, 90]);
    new ToonMaterialPlugin(material, { bands: 3 });

    const picture = await stage.shoot(scene);
    const tones = tonesOf(picture);
    expect(tones.length).to.equal(3);
    expect(tones[2][1]).to.be.above(120);
    // The bright side is to the right and away from the eye.
    expect([picture.at(85, 48), picture.at(48, 48)]).to.deep.equal([tones[2], tones[0]]);

    // The reference is the side that Babylon itself lights.
    scene.environmentTexture.setReflectionTextureMatrix(Matrix.RotationY(Math.PI / 2));
    const turned = await stage.shoot(scene);
    if (kind !== "PBR") return;
    Object.assign(material, { metallic: 0, roughness: 1 });
    new ToonMaterialPlugin(material).isEnabled = false;
    const plain = await stage.shoot(scene);
    const slope = (shot) => Math.sign(shot.at(78, 48)[1] - shot.at(18, 48)[1]);
    expect(slope(turned)).to.equal(slope(plain)).and.not.equal(0);
  });
}

pixelTest("a cast shadow takes the shade tone, and is as deep as the lights and its darkness ask", async (stage) => {
  const { scene, ball, material } = ballScene(stage, "Standard");
  const toon = new ToonMaterialPlugin(material);
  const wall = Object.assign(CreatePlane("wall", { size: 4 }, scene), { material, receiveShadows: true });
  wall.position.z = 1;
  ball.scaling.setAll(0.4);
  const sky = new HemisphericLight("sky", Vector3.Backward(), scene);
  const sun = new DirectionalLight("sun", new Vector3(0.8, 0, 1), scene);
  Object.assign(sun, { position: new Vector3(-4, 0, -5), shadowMinZ: 1, shadowMaxZ: 12 });
  const shadows = new ShadowGenerator(256, sun).addShadowCaster(ball);
  shadows.usePercentageCloserFiltering = true;
  const depthUnder = async (sunlight: number) => {
    [sun.intensity, sky.intensity] = [sunlight, 1 - sunlight];
    const picture = await stage.shoot(scene);
    expect(tonesOf(picture, everywhere).length).to.be.at.most(3);
    expect(picture.at(5, 48)[1]).to.equal(153);
    return picture.at(79, 48)[1] / 153;
  };

  expect(await depthUnder(0.8)).to.be.closeTo(0.58, 0.01);
  expect(await depthUnder(0.25)).to.be.closeTo(0.74, 0.01);
  shadows.darkness = 0.6;
  expect(await depthUnder(0.8)).to.be.closeTo(0.8, 0.01);
  const isFringe = ([, green], x: number) => x > 68 && green < 120;
  expect(stage.frame(scene).count(isFringe), "a dark fringe round the faint shadow").to.equal(0);
  shadows.darkness = 1;
  expect(await depthUnder(0.8)).to.equal(1);
  shadows.darkness = 0;
  toon.bands = 3;
  expect(await depthUnder(0.8)).to.be.closeTo(2 / 3, 0.01);
});

pixelTest("a ball's own shadow has no ragged edge under the default bands, with no bias", async (stage) => {
  const { scene, ball, material } = ballScene(stage, "Standard");
  new ToonMaterialPlugin(material);
  const sun = new DirectionalLight("sun", Vector3.Right(), scene);
  Object.assign(sun, { position: new Vector3(-5, 0, 0), shadowMinZ: 1, shadowMaxZ: 10 });
  const shadows = new ShadowGenerator(256, sun).addShadowCaster(Object.assign(ball, { receiveShadows: true }));
  Object.assign(shadows, { usePercentageCloserFiltering: true, bias: 0 });

  const level = (h: number) => (h > 0.66 ? 1 : h > 0.53 ? 0.8 : 0.58);
  const formula = (point) => material.diffuseColor.scale(level(0.5 - 0.5 * point.x));
  expect(compare(await stage.shoot(scene), formula)).to.be.at.most(2);
});

pixelTest("a ring of weak lights does not flatten a ball", async (stage) => {
  const { scene, material } = ballScene(stage, "Standard");
  new ToonMaterialPlugin(material);
  for (const angle of [0, 1, 2, 3].map((i) => (i * Math.PI) / 2)) {
    new PointLight("lamp", new Vector3(9 * Math.cos(angle), 9 * Math.sin(angle), -7), scene).intensity = 0.25;
  }
  const picture = await stage.shoot(scene);
  expect(tonesOf(picture).map(([red]) => red)).to.deep.equal([122, 153]);
  expect(picture.count(([red]) => red === 122)).to.be.above(500);
});

pixelTest("a spot light leaves the dark outside its cone, and clustered lamps band", async (stage) => {
  const { scene, material } = ballScene(stage, "Standard");
  new ToonMaterialPlugin(material, { bands: 3 });
  const spot = new SpotLight("spot", new Vector3(0, 0, -4), Vector3.Forward(), 0.3, 2, scene);
  expect(tonesOf(await stage.shoot(scene)).map(([red]) => red)).to.deep.equal([0, 153]);

  spot.dispose();
  const lamp = Object.assign(new PointLight("lamp", new Vector3(-2, 1, -2), scene), { range: 20 });
  scene.activeCamera.mode = 0;
  const alone = await stage.shoot(scene);
  new ClusteredLightContainer("cluster", [lamp], scene);
  expect((await stage.shoot(scene)).differences(alone, 1)).to.be.below(10);
});

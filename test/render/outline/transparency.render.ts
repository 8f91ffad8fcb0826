import {
  Color3,
  Color4,
  Material,
  MeshBuilder,
  ParticleSystem,
  PBRMaterial,
  RawTexture,
  Sprite,
  SpriteManager,
  Texture,
  Vector3,
} from "@babylonjs/core";
import { colorDistance } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ball, beforeAndAfter, box, isBody, isInk, moved, paint, runsAlong, turned } from "./kit.js";

const white = (scene, alphas) =>
  RawTexture.CreateRGBATexture(
    Uint8Array.from(alphas.flatMap((alpha) => [255, 255, 255, alpha])),
    alphas.length,
    1,
    scene,
    false,
    false,
    Texture.NEAREST_SAMPLINGMODE,
  );

const isNear = (expected) => (color) => colorDistance(color, expected) <= 2;
const glass = (z, size = 3) =>
  moved(paint(MeshBuilder.CreatePlane("glass", { size }), { alpha: 0.5, emissiveColor: Color3.White() }), 0, 0, z);

const CUT_OUTS = {
  Standard: (mesh, texture) =>
    Object.assign(mesh.material, {
      diffuseTexture: texture,
      useAlphaFromDiffuseTexture: true,
      transparencyMode: Material.MATERIAL_ALPHATEST,
    }),
  PBR: (mesh, texture) =>
    (mesh.material = Object.assign(new PBRMaterial("leaf"), {
      unlit: true,
      albedoColor: Color3.Green(),
      albedoTexture: texture,
      useAlphaFromAlbedoTexture: true,
      transparencyMode: Material.MATERIAL_ALPHATEST,
    })),
};

for (const [name, cutOut] of Object.entries(CUT_OUTS)) {
  pixelTest(`a ${name} cut-out keeps its holes, at its own cutoff, UV set and transform`, async (stage) => {
    const { scene } = stage.scene({ width: 160 });
    const card = paint(MeshBuilder.CreatePlane("card", { size: 2 }));
    card.setVerticesData("uv2", card.getVerticesData("uv"));
    card.setVerticesData("uv", Array(8).fill(0));
    const texture = Object.assign(white(scene, [255, 160]), {
      hasAlpha: true,
      coordinatesIndex: 1,
      uScale: 1.8,
      uOffset: 0.1,
      wrapU: Texture.WRAP_ADDRESSMODE,
    });
    cutOut(card, texture).alphaCutOff = 0.7;

    const { bare, inked } = await beforeAndAfter(stage, scene);

    expect(runsAlong(bare, 80, isBody)).to.have.length(2);
    expect(runsAlong(inked, 80), "only the left side is solid").to.deep.equal([6]);
    expect(runsAlong(inked, 30), "the top has ink over the two solid strips").to.have.length(2);
  });
}

pixelTest("no ink shows through the holes of a closed cut-out", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const mesh = ball();
  CUT_OUTS.Standard(
    mesh,
    Object.assign(white(scene, [255, 0]), { hasAlpha: true, uScale: 5, wrapU: Texture.WRAP_ADDRESSMODE }),
  );
  const { bare, inked } = await beforeAndAfter(stage, scene, { width: 4 });
  expect(inked.count(isInk)).to.be.above(200);
  expect(
    inked.count((color, x, y) => Math.hypot(x - 80, y - 80) < 40 && colorDistance(color, bare.at(x, y)) > 0),
  ).to.equal(0);
});

const FADES = { alpha: (mesh) => (mesh.material.alpha = 0.5), visibility: (mesh) => (mesh.visibility = 0.5) };

async function expectFadedLines(stage) {
  for (const [name, fade] of Object.entries(FADES)) {
    for (const make of [
      ball,
      () => turned(box()),
      () => turned(paint(MeshBuilder.CreateTorus("ring", { diameter: 1.8, thickness: 0.7 }))),
    ]) {
      const { scene } = stage.scene({ width: 160 });
      fade(make());
      const { bare, inked } = await beforeAndAfter(stage, scene);
      const changed = inked.differences(bare);
      expect(changed, name).to.be.above(1500);
      expect(inked.count(isNear([128, 0, 127])) / changed, `${name}: ink of one even strength`).to.be.above(0.85);
      const throughBody = inked.count((color, x, y) => bare.at(x, y)[1] > 0 && color[0] > 0);
      expect(throughBody / bare.count((color) => color[1] > 0), name).to.be.below(
        scene.meshes[0].name === "ring" ? 0.1 : 0.005,
      );
    }
  }
}

pixelTest("a fading mesh fades its line, and shows no ink through its body", expectFadedLines);
pixelTest("the same without a stencil buffer", expectFadedLines, { engine: { stencil: false } });

pixelTest("translucent ink blends once, where hull and fins overlap too", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  turned(box());
  const { bare, inked } = await beforeAndAfter(stage, scene, { alpha: 0.5 });
  expect(inked.count(isNear([128, 0, 127])) / inked.differences(bare)).to.be.above(0.98);
});

pixelTest("a blended mesh's line leaves what is inside the mesh alone", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const outer = Object.assign(box(2), { visibility: 0.5, alphaIndex: 0 });
  Object.assign(ball(1), { visibility: 0.5, alphaIndex: 1 });
  const { bare, inked } = await beforeAndAfter(stage, scene, {}, [outer]);
  expect(inked.at(80, 80)).to.deep.equal(bare.at(80, 80));
  expect(inked.differences(bare)).to.be.above(1500);
});

pixelTest("glass tints the ink behind it, and not the ink in front", async (stage) => {
  for (const [z, visibility, expected] of [
    [-2, 1, [255, 128, 128]],
    [2, 1, [255, 0, 0]],
    [-2, 0.5, [191, 128, 191]],
  ]) {
    const { scene } = stage.scene({ width: 160 });
    const mesh = Object.assign(ball(), { visibility });
    glass(z, 6);
    const { inked } = await beforeAndAfter(stage, scene, {}, [mesh]);
    expect(runsAlong(inked, 80, isNear(expected)), `${z} ${visibility}`).to.deep.equal([6, 6]);
  }
});

pixelTest("sprites and particles tint the ink behind them", async (stage) => {
  const veils = {
    sprite(scene) {
      const manager = Object.assign(new SpriteManager("sprites", "", 1, 1, scene), {
        texture: white(scene, [128]),
        disableDepthWrite: true,
      });
      Object.assign(new Sprite("veil", manager), { size: 3, position: new Vector3(0, 0, -2) });
    },
    particle(scene) {
      const color = new Color4(1, 1, 1, 1);
      const system = Object.assign(new ParticleSystem("particles", 1, scene), {
        particleTexture: white(scene, [128]),
        emitter: new Vector3(0, 0, -2),
        blendMode: ParticleSystem.BLENDMODE_STANDARD,
        minSize: 3,
        maxSize: 3,
        minLifeTime: 1e6,
        maxLifeTime: 1e6,
        minEmitPower: 0,
        maxEmitPower: 0,
        manualEmitCount: 1,
        color1: color,
        color2: color,
        colorDead: color,
      });
      system.createPointEmitter(Vector3.Zero(), Vector3.Zero());
      system.start();
    },
  };
  for (const [name, veil] of Object.entries(veils)) {
    const { scene } = stage.scene({ width: 160 });
    ball();
    veil(scene);
    const { inked } = await beforeAndAfter(stage, scene);
    expect(runsAlong(inked, 80, isNear([255, 128, 128])), name).to.deep.equal([6, 6]);
  }
});

pixelTest(
  "order-independent transparency tints ink, and a blended mesh's line stays behind what hides it",
  async (stage) => {
    const { scene } = stage.scene({ width: 160, distance: 6 });
    scene.useOrderIndependentTransparency = true;
    const meshes = [moved(ball(1.5), -1.2), Object.assign(moved(ball(1.5), 1.2), { visibility: 0.5 })];
    moved(glass(0, 2), -1, 0, -2);
    moved(box(0.5), 1.3, 0, -2);
    const { bare, inked } = await beforeAndAfter(stage, scene, {}, meshes);
    const isChanged = (x) => colorDistance(inked.at(x, 80), bare.at(x, 80)) > 20;
    const changed = Array.from({ length: 160 }, (_, x) => x).filter(isChanged);
    expect(changed.length).to.be.closeTo(18, 1);
    const [behindGlass, faded] = [inked.at(changed[2], 80), inked.at(changed.at(-3), 80)];
    expect(behindGlass[0]).to.be.above(240);
    expect(behindGlass[1]).to.be.above(110).and.equal(bare.at(changed[2], 80)[1]);
    expect(faded[0]).to.be.within(110, 240);
  },
  // Babylon's depth peeling blends float textures, which WebGPU offers only on request.
  { engine: { enableAllFeatures: true } },
);

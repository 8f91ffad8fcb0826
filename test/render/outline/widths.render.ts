import { Camera, Color3, Matrix, TransformNode } from "@babylonjs/core";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ball, beforeAndAfter, box, countDraws, isInk, LINE, moved, OutlineRenderer, runsAlong } from "./kit.js";

/** A view 4 units high and wide, at 50 pixels a unit. */
function ruler(stage) {
  const { scene, camera } = stage.scene({ width: 200 });
  Object.assign(camera, {
    mode: Camera.ORTHOGRAPHIC_CAMERA,
    orthoLeft: -2,
    orthoRight: 2,
    orthoBottom: -2,
    orthoTop: 2,
  });
  return scene;
}

// For a body of half-width 0.5 in object units, scaled by 2.
const MODES = { pixels: [7, 7], screen: [0.04, 8], world: [0.2, 10], object: [0.12, 12], scale: [0.3, 15] };

for (const [path, options] of Object.entries({ batched: {}, material: { widthMap: true } })) {
  pixelTest(`each width mode measures what it says, on the ${path} path`, async (stage) => {
    for (const make of [ball, box]) {
      const scene = ruler(stage);
      make(1).scaling.setAll(2);
      for (const [mode, [width, pixels]] of Object.entries(MODES)) {
        const { inked } = await beforeAndAfter(stage, scene, { mode, width, ...options });
        const runs = runsAlong(inked, 100);
        expect(runs, `${make.name} ${mode}`).to.have.length(2);
        for (const run of runs) expect(run, `${make.name} ${mode}`).to.be.closeTo(pixels, 1);
      }
    }
  });
}

pixelTest("the first frame has its ink", async (stage) => {
  const { scene } = stage.scene();
  const mesh = ball();
  await stage.shoot(scene);
  OutlineRenderer.for(scene).addMesh(mesh, LINE);
  expect(runsAlong(stage.frame(scene), 64)).to.have.length(2);
});

pixelTest("pixels are CSS pixels under hardware scaling", async (stage) => {
  stage.engine.setHardwareScalingLevel(0.5);
  try {
    const scene = ruler(stage);
    box(2);
    expect(runsAlong((await beforeAndAfter(stage, scene)).inked, 100)).to.deep.equal([12, 12]);
  } finally {
    stage.engine.setHardwareScalingLevel(1);
  }
});

pixelTest("a small model's line thins, and its parts keep one width", async (stage) => {
  const scene = ruler(stage);
  const parts = [moved(box(0.4), -1), moved(box(0.4), 1)];
  const widths = async () =>
    runsAlong((await beforeAndAfter(stage, scene, { width: 8, thinBelow: 80 }, parts)).inked, 100);
  expect(await widths()).to.deep.equal([2, 2, 2, 2]);

  const model = new TransformNode("model");
  for (const part of parts) part.parent = model;
  expect(await widths()).to.deep.equal([8, 8, 8, 8]);

  model.scaling.setAll(1 / 3);
  for (const run of await widths()) expect(run).to.be.closeTo(4, 1);
});

pixelTest("thin instances thin one by one", async (stage) => {
  const scene = ruler(stage);
  box(0.4).thinInstanceAdd([
    Matrix.Translation(-1, 0, 0),
    Matrix.Scaling(2, 2, 2).multiply(Matrix.Translation(1, 0, 0)),
  ]);
  const { inked } = await beforeAndAfter(stage, scene, { width: 8, thinBelow: 80 });
  expect(runsAlong(inked, 100)).to.deep.equal([2, 2, 4, 4]);
});

pixelTest("meshes cost one draw together, whatever their widths and colours", async (stage) => {
  const scene = ruler(stage);
  const source = moved(box(0.4), -1.4);
  const meshes = [
    source,
    moved(source.clone(), -0.5),
    moved(source.createInstance("instance"), 0.4),
    moved(ball(0.4), 1.3),
  ];
  await stage.shoot(scene);
  const bare = countDraws(stage, scene);
  const ink = OutlineRenderer.for(scene);
  meshes.forEach((mesh, i) => ink.addMesh(mesh, { ...LINE, width: 2 + 2 * i, color: new Color3(1, i / 20, 0) }));

  const picture = await stage.shoot(scene);

  expect(countDraws(stage, scene) - bare).to.equal(1);
  expect(runsAlong(picture, 100)).to.deep.equal([2, 2, 4, 4, 6, 6, 8, 8]);
  const colors = new Set(
    Array.from({ length: 200 }, (_, x) => picture.at(x, 100))
      .filter(isInk)
      .map(String),
  );
  expect([...colors]).to.deep.equal(["255,0,0", "255,13,0", "255,26,0", "255,38,0"]);
});

pixelTest("changing a width, a colour or a mode compiles no shader", async (stage) => {
  const scene = ruler(stage);
  const mesh = box(2);
  const { ink } = await beforeAndAfter(stage, scene);
  const effects = Object.values(stage.engine._compiledEffects);
  ink.addMesh(mesh, { mode: "world", width: 0.2, color: "#f01" });
  expect(runsAlong(stage.frame(scene), 100)).to.deep.equal([10, 10]);
  expect(effects).to.include.members(Object.values(stage.engine._compiledEffects));
});

import {
  Camera,
  Color3,
  CreateScreenshotUsingRenderTargetAsync,
  FreeCamera,
  MeshBuilder,
  MirrorTexture,
  Plane,
  RenderTargetTexture,
  Scene,
  _SetStereoscopicRigMode,
  Vector3,
  Viewport,
} from "@babylonjs/core";
import { colorDistance, Picture } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import {
  ball,
  beforeAndAfter,
  box,
  expectEven,
  expectEvenLine,
  isBody,
  isInk,
  LINE,
  moved,
  OutlineRenderer,
  paint,
  runsAlong,
  turned,
} from "./kit.js";

const PATHS = Object.entries({ batched: {}, material: { widthMap: true } });

/** A ball half in front of a box, so that wrong depth shows as a missing or a stray line. */
function depthScene(stage, scene, options, origin = Vector3.Zero()) {
  for (const mesh of [moved(ball(1.5), -0.4, 0, -1), moved(turned(box(1.2)), 0.5, 0, 1)])
    mesh.position.addInPlace(origin);
  return async () => {
    const { inked } = await expectEvenLine(stage, scene, { blot: 0.1 }, options);
    expect(runsAlong(inked, 80)).to.have.length(3);
  };
}

for (const [path, options] of PATHS) {
  pixelTest(`logarithmic depth, on the ${path} path`, async (stage) => {
    const { scene } = stage.scene({ width: 160, distance: 5 });
    const check = depthScene(stage, scene, options);
    for (const material of scene.materials) material.useLogarithmicDepth = true;
    await check();
  });

  pixelTest(`an off-centre projection, on the ${path} path`, async (stage) => {
    const { scene, camera } = stage.scene({ width: 160, distance: 5 });
    const check = depthScene(stage, scene, options, new Vector3(-1.2, 0, 0));
    const projection = camera.getProjectionMatrix().clone();
    camera.freezeProjectionMatrix(projection.addAtIndex(8, 0.6));
    await check();
  });

  pixelTest(`fog covers the ${path} line as it does the body`, async (stage) => {
    for (const fogMode of [Scene.FOGMODE_LINEAR, Scene.FOGMODE_EXP, Scene.FOGMODE_EXP2]) {
      const { scene } = stage.scene({ width: 160, distance: 10 });
      Object.assign(scene, { fogMode, fogStart: 0, fogEnd: 20, fogDensity: 0.08, fogColor: Color3.Black() });
      moved(paint(MeshBuilder.CreatePlane("fogged")), -1);
      moved(paint(MeshBuilder.CreatePlane("clear")), 1).applyFog = false;
      const { inked } = await beforeAndAfter(stage, scene, options);
      const green = inked.at(61, 80)[1];
      expect(green).to.be.within(100, 150);
      expect(colorDistance(inked.at(74, 80), [green, 0, 0])).to.be.at.most(3);
      expect(inked.at(86, 80)).to.deep.equal([255, 0, 0]);
    }
  });

  pixelTest(`clip planes cut the ${path} line, and the cut does not fill with ink`, async (stage) => {
    for (const holder of ["scene", "material"]) {
      const { scene, camera } = stage.scene({ width: 160 });
      const mesh = ball();
      (holder === "scene" ? scene : mesh.material).clipPlane3 = new Plane(0, 1, 0, 0);
      const { inked } = await beforeAndAfter(stage, scene, options);
      expect([runsAlong(inked, 70), runsAlong(inked, 84)], holder).to.deep.equal([[], [6, 6]]);
      camera.beta = 0.5;
      expect(isInk((await stage.shoot(scene)).at(80, 80)), holder).to.equal(false);
    }
  });
}

pixelTest(
  "reverse depth",
  async (stage) => {
    for (const [, options] of PATHS) {
      const { scene } = stage.scene({ width: 160, distance: 5 });
      stage.engine.useReverseDepthBuffer = true;
      await depthScene(stage, scene, options)();
    }
  },
  { engine: {} },
);

pixelTest(
  "large-world rendering, instances included",
  async (stage) => {
    for (const [, options] of PATHS) {
      const { scene, camera } = stage.scene({ width: 160, distance: 5 });
      const origin = new Vector3(1e9, 2e8, -3e9);
      camera.setTarget(origin, false, true, true);
      const check = depthScene(stage, scene, options, origin);
      const instance = scene.meshes[0].createInstance("instance");
      instance.position.y += 1.3;
      instance.scaling.setAll(0.3);
      await check();
    }
  },
  { engine: { useLargeWorldRendering: true } },
);

pixelTest("a later rendering group covers an earlier group's ink", async (stage) => {
  const { scene } = stage.scene({ width: 160, distance: 5 });
  moved(ball(1), 0, 0, -1);
  Object.assign(moved(box(2), 0, 0, 2), { renderingGroupId: 1 });
  const { inked } = await expectEvenLine(stage, scene);
  expect(runsAlong(inked, 80)).to.deep.equal([6, 6]);
});

pixelTest("each viewport has the lines of the meshes that its camera sees", async (stage) => {
  const { scene, camera } = stage.scene({ width: 240, height: 120 });
  const second = new FreeCamera("second", new Vector3(0, 0, -8), scene);
  Object.assign(camera, { viewport: new Viewport(0, 0, 0.5, 1), layerMask: 1 });
  Object.assign(second, { viewport: new Viewport(0.5, 0.25, 0.5, 0.5), layerMask: 2 });
  scene.activeCameras = [camera, second];
  ball().layerMask = 1;
  turned(box(3)).layerMask = 2;
  await expectEvenLine(stage, scene);
});

pixelTest("both eyes of a stereo rig have lines", async (stage) => {
  const { scene, camera } = stage.scene({ width: 240, height: 120 });
  camera.setCameraRigMode(Camera.RIG_MODE_STEREOSCOPIC_SIDEBYSIDE_PARALLEL, { interaxialDistance: 0.1 });
  _SetStereoscopicRigMode(camera);
  ball();
  const { inked } = await expectEvenLine(stage, scene);
  expect(runsAlong(inked, 60)).to.have.length(4);
});

pixelTest("a mirror shows the lines of what it reflects", async (stage) => {
  for (const [, options] of PATHS) {
    const { scene } = stage.scene({ width: 200, distance: 6 });
    const meshes = [moved(ball(), -1.4, 0, -9), moved(turned(box()), 1.4, 0, -9)];
    const mirror = paint(MeshBuilder.CreatePlane("mirror", { size: 10 }), { emissiveColor: Color3.Black() });
    const texture = new MirrorTexture("mirror", 200, scene, false, 0, 1);
    mirror.material.reflectionTexture = Object.assign(texture, {
      mirrorPlane: new Plane(0, 0, 1, 0),
      renderList: meshes,
    });
    expectEven(await beforeAndAfter(stage, scene, options, meshes), { label: "mirror" });
  }
});

pixelTest("a render target has lines unless it turns outlines off", async (stage) => {
  const { scene } = stage.scene();
  const target = Object.assign(new RenderTargetTexture("target", 128, scene), { renderList: [turned(box())] });
  scene.customRenderTargets.push(target);
  const { inked } = await beforeAndAfter(stage, scene);
  const inkInTarget = async () =>
    new Picture(new ImageData(new Uint8ClampedArray((await target.readPixels()).buffer), 128)).count(isInk);
  expect(await inkInTarget()).to.be.closeTo(inked.count(isInk), 10);
  target.enableOutlineRendering = false;
  await stage.shoot(scene);
  expect(await inkInTarget()).to.equal(0);
});

pixelTest("a screenshot has lines", async (stage) => {
  const { scene, camera } = stage.scene();
  OutlineRenderer.for(scene).addMesh(ball(), LINE);
  await scene.whenReadyAsync();
  stage.engine.runRenderLoop(() => scene.render());
  const url = await CreateScreenshotUsingRenderTargetAsync(stage.engine, camera, 128).finally(() =>
    stage.engine.stopRenderLoop(),
  );
  const picture = Picture.of(await createImageBitmap(await (await fetch(url)).blob()));
  expect(runsAlong(picture, 64)).to.deep.equal([6, 6]);
  expect(isBody(picture.at(64, 64))).to.equal(true);
});

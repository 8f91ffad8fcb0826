import {
  Color3,
  Constants,
  DefaultRenderingPipeline,
  DirectionalLight,
  FrameGraph,
  FrameGraphClearTextureTask,
  FrameGraphCopyToBackbufferColorTask,
  FrameGraphObjectRendererTask,
  GlowLayer,
  GPUPicker,
  HighlightLayer,
  MeshBuilder,
  RawTexture,
  ScenePerformancePriority,
  ShadowGenerator,
  SSAO2RenderingPipeline,
  Vector3,
} from "@babylonjs/core";
import { colorDistance } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import {
  ball,
  beforeAndAfter,
  box,
  expectEven,
  expectEvenLine,
  isInk,
  LINE,
  moved,
  OutlineRenderer,
  paint,
  rig,
  runsAlong,
  turned,
} from "./kit.js";

/** A batched mesh and one on the material path, with their lines. */
async function bothPaths(stage, scene, line = {}) {
  const meshes = [moved(ball(1.2), -0.8), moved(turned(box(0.8)), 0.8)];
  const bare = await stage.shoot(scene);
  meshes.forEach((mesh, i) => OutlineRenderer.for(scene).addMesh(mesh, { ...LINE, ...line, widthMap: i === 1 }));
  return { meshes, bare, inked: await stage.shoot(scene) };
}

const changedOutsideInk = ({ bare, inked }) =>
  inked.count((color, x, y) => !isInk(color) && colorDistance(color, bare.at(x, y)) > 0);

pixelTest("the colour stays as given under DefaultRenderingPipeline", async (stage) => {
  const { scene, camera } = stage.scene({ width: 160 });
  new DefaultRenderingPipeline("pipeline", true, scene, [camera]);
  const { inked } = await bothPaths(stage, scene, { color: "#331a1a" });
  expect(runsAlong(inked, 80, (color) => colorDistance(color, [51, 26, 26]) <= 1)).to.have.length(4);
});

pixelTest("SSAO2 and the prepass see no hulls", async (stage) => {
  const { scene, camera } = stage.scene({ width: 160 });
  Object.assign(new SSAO2RenderingPipeline("ssao", scene, 1, [camera]), { samples: 4, expensiveBlur: false });
  const pictures = await bothPaths(stage, scene);
  expect(runsAlong(pictures.inked, 80)).to.have.length(4);
  expect(changedOutsideInk(pictures)).to.equal(0);
});

pixelTest("hulls stay out of shadow maps, depth, glow and picking", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const sun = Object.assign(new DirectionalLight("sun", new Vector3(0.3, -0.5, 1), scene), {
    position: new Vector3(0, 3, -6),
  });
  const wall = moved(
    paint(MeshBuilder.CreatePlane("wall", { size: 8 }), { disableLighting: false, emissiveColor: Color3.Black() }),
    0,
    0,
    2,
  );
  wall.receiveShadows = true;
  const mesh = ball();
  new ShadowGenerator(128, sun).addShadowCaster(mesh);
  const depth = scene.enableDepthRenderer(null, false, true).getDepthMap();
  const glow = new GlowLayer("glow", scene, { mainTextureFixedSize: 64 });
  glow.referenceMeshToUseItsOwnMaterial(mesh);
  const readMaps = async () => [[...(await depth.readPixels())], [...(await glow.mainTexture.readPixels())]].join();
  glow.intensity = 0.05;
  await stage.shoot(scene);
  const maps = await readMaps();
  const meshCount = scene.meshes.length;

  const pictures = await beforeAndAfter(stage, scene, {}, [mesh]);

  expect(runsAlong(pictures.inked, 80)).to.deep.equal([6, 6]);
  expect(changedOutsideInk(pictures)).to.equal(0);
  expect((await readMaps()) === maps).to.equal(true);
  expect(scene.meshes).to.have.length(meshCount);
  expect(isInk(pictures.inked.at(28, 80))).to.equal(true);
  expect(scene.pick(28, 80).pickedMesh).to.equal(wall);
  const picker = new GPUPicker();
  picker.setPickingList([mesh, wall]);
  stage.engine.runRenderLoop(() => scene.render());
  const picked = await picker.pickAsync(28, 80).finally(() => stage.engine.stopRenderLoop());
  picker.dispose();
  expect(picked.mesh).to.equal(wall);
});

pixelTest("a HighlightLayer and a user's stencil keep working", async (stage) => {
  const { scene } = stage.scene({ width: 160, distance: 6 });
  const lined = moved(ball(1), -1.5);
  new HighlightLayer("highlight", scene, { mainTextureFixedSize: 64 }).addMesh(
    moved(ball(1), 1.5, 1.2),
    Color3.White(),
  );
  const window = moved(box(0.5), 1, -1.2);
  Object.assign(window.material.stencil, { enabled: true, funcRef: 0x10, opStencilDepthPass: Constants.REPLACE });
  const seenThrough = moved(
    paint(MeshBuilder.CreatePlane("seen"), { alpha: 0.9, emissiveColor: Color3.White() }),
    1,
    -1.2,
    -1,
  );
  Object.assign(seenThrough.material.stencil, {
    enabled: true,
    funcRef: 0x10,
    func: Constants.EQUAL,
    opStencilDepthPass: Constants.KEEP,
  });
  for (const options of [{}, { silhouette: true, xray: true }]) {
    const pictures = await beforeAndAfter(stage, scene, options, [lined]);
    expect(runsAlong(pictures.inked, 80)).to.have.length(2);
    expect(changedOutsideInk(pictures)).to.equal(0);
  }
});

pixelTest("a textured, skinned mesh drawn after the ink keeps its textures", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const [first, later] = [moved(ball(1), -0.8), Object.assign(moved(ball(1), 0.8), { renderingGroupId: 1 })];
  later.material = Object.assign(first.material, {
    diffuseTexture: RawTexture.CreateRGBATexture(Uint8Array.of(0, 255, 0, 255), 1, 1, scene),
  });
  rig(first, 2)(0.2);
  rig(later, 2)(-0.6);
  for (const options of [{}, { widthMap: true }])
    expect(changedOutsideInk(await beforeAndAfter(stage, scene, options))).to.equal(0);
});

pixelTest("a frame graph has lines, unless its task turns outlines off", async (stage) => {
  const { scene, camera } = stage.scene({ width: 160 });
  const meshes = [turned(box())];
  const graph = (scene.frameGraph = new FrameGraph(scene));
  const texture = (name, format) =>
    graph.textureManager.createRenderTargetTexture(name, {
      size: { width: 100, height: 100 },
      sizeIsPercentage: true,
      options: { createMipMaps: false, types: [Constants.TEXTURETYPE_UNSIGNED_BYTE], formats: [format], samples: 1 },
    });
  const clear = Object.assign(new FrameGraphClearTextureTask("clear", graph), {
    clearColor: true,
    clearDepth: true,
    color: scene.clearColor,
    targetTexture: texture("color", Constants.TEXTUREFORMAT_RGBA),
    depthTexture: texture("depth", Constants.TEXTUREFORMAT_DEPTH32_FLOAT),
  });
  const objects = Object.assign(new FrameGraphObjectRendererTask("objects", graph, scene), {
    targetTexture: clear.outputTexture,
    depthTexture: clear.outputDepthTexture,
    objectList: { meshes, particleSystems: [] },
    camera,
  });
  const copy = Object.assign(new FrameGraphCopyToBackbufferColorTask("copy", graph), {
    sourceTexture: objects.outputTexture,
  });
  for (const task of [clear, objects, copy]) graph.addTask(task);
  await graph.buildAsync();

  await expectEvenLine(stage, scene, { label: "frame graph" });
  objects.enableOutlineRendering = false;
  expect((await stage.shoot(scene)).count(isInk)).to.equal(0);
});

const FREEZES = {
  "frozen meshes and materials": (scene) => {
    for (const material of scene.materials) material.freeze();
    return new Promise((resolve) => scene.freezeActiveMeshes(false, resolve));
  },
  "the Aggressive priority": (scene) => (scene.performancePriority = ScenePerformancePriority.Aggressive),
};

for (const [name, freeze] of Object.entries(FREEZES)) {
  pixelTest(`lines stay on their bodies under ${name}`, async (stage) => {
    const { scene, camera } = stage.scene({ width: 160, distance: 6 });
    const { meshes } = await bothPaths(stage, scene);
    const instances = meshes.map((mesh) => moved(mesh.createInstance("instance"), mesh.position.x, 1.6));
    await stage.shoot(scene);
    await freeze(scene);
    await stage.shoot(scene);
    for (const instance of instances) instance.position.y = -1.6;
    camera.alpha += 0.2;
    const inked = await stage.shoot(scene);
    OutlineRenderer.for(scene).dispose();
    expectEven({ bare: await stage.shoot(scene), inked }, { label: name });
  });
}

for (const [name, compatibilityMode, snapshotRendering] of [
  ["a standard snapshot", true, true],
  ["non-compatibility mode", false, false],
]) {
  pixelTest(
    `lines follow meshes and the camera in ${name}`,
    async (stage) => {
      const { scene, camera } = stage.scene({ width: 160 });
      stage.engine.compatibilityMode = compatibilityMode;
      const { meshes } = await bothPaths(stage, scene);
      stage.engine.snapshotRendering = snapshotRendering;
      await stage.shoot(scene);
      for (const mesh of meshes) mesh.position.y += 0.5;
      camera.radius = 6;
      const inked = await stage.shoot(scene);
      stage.engine.snapshotRendering = false;
      OutlineRenderer.for(scene).dispose();
      expectEven({ bare: await stage.shoot(scene), inked }, { label: name });
    },
    { only: "webgpu", engine: {} },
  );
}

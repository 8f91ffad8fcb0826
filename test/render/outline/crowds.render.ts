import { Matrix, MeshBuilder, RenderTargetTexture, TransformNode, Vector3 } from "@babylonjs/core";
import { expect, pixelTest } from "../support/pixelTest.js";
import {
  beforeAndAfter,
  box,
  countDraws,
  expectEven,
  isInk,
  moved,
  ONE_BY_ONE,
  OutlineRenderer,
  paint,
  turned,
} from "./kit.js";

const LINE = { width: 4, color: "#f00", thinBelow: 30 };

/** A field of posts, each stretched in its own way, and with its origin well off its middle. */
function field(stage, line) {
  const { scene, camera } = stage.scene({ width: 320, height: 200, distance: 24 });
  camera.beta = 1;
  const source = paint(MeshBuilder.CreateBox("post", { width: 0.2, height: 0.8, depth: 0.3 }));
  source.bakeTransformIntoVertices(Matrix.Translation(0, 3, 0));
  const instances = Array.from({ length: 400 }, (_, i) =>
    Object.assign(moved(source.createInstance("post"), (i % 20) - 9.5, -3, Math.floor(i / 20) - 9.5), {
      scaling: new Vector3(1 + (i % 3), 1, 1),
      rotation: new Vector3(0, i, 0),
    }),
  );
  const ink = OutlineRenderer.for(scene);
  const setLine = (mesh, options = {}) => ink.addMesh(mesh, options && { ...LINE, ...line, ...options });
  setLine(source);
  return { scene, camera, source, instances, ink, setLine };
}

function adopt(meshes, parent = new TransformNode("group", meshes[0].getScene())) {
  for (const mesh of meshes) mesh.parent = parent;
  return parent;
}

/** Each change, and whether the instances are a crowd after it. */
const CHANGES = {
  "as they are": [true, () => {}],
  "with the source hidden": [true, ({ source }) => (source.isVisible = false)],
  "in world units": [true, ({ source, setLine }) => setLine(source, { mode: "world", width: 0.08 })],
  "in object units": [true, ({ source, setLine }) => setLine(source, { mode: "object", width: 0.06 })],
  "with the same line on each": [
    true,
    ({ source, instances, ink }) => instances.forEach((each) => ink.addMesh(each, ink.optionsOf(source))),
  ],
  "under one parent": [true, ({ source, instances }) => (adopt([source, ...instances]).rotation.y = 1)],
  "under one parent, far away": [
    true,
    ({ source, instances, camera }) => adopt([source, ...instances]) && (camera.radius = 300),
  ],
  "all mirrored": [true, ({ source, instances }) => (adopt([source, ...instances]).scaling.x = -1)],
  "with one mirrored": [true, ({ instances }) => (instances[50].scaling.x *= -1)],
  "with wide lines that reach into the picture": [
    true,
    ({ source, instances, setLine, camera }) => {
      camera.beta = Math.PI / 2;
      setLine(source, { width: 16, thinBelow: 0 });
      instances.forEach((instance, i) => {
        moved(instance, i - 200, 11.5).scaling.setAll(0.1);
        instance.alwaysSelectAsActiveMesh = true;
      });
    },
  ],
  "in fog": [true, ({ scene }) => Object.assign(scene, { fogMode: 1, fogDensity: 0.004 })],
  "in a right-handed scene": [
    true,
    ({ scene, camera, source }) => {
      scene.useRightHandedSystem = true;
      source.sideOrientation = 0;
      camera.getViewMatrix(true);
      camera.getProjectionMatrix(true);
    },
  ],
  "seen without perspective": [
    true,
    ({ camera }) => Object.assign(camera, { mode: 1, orthoLeft: -16, orthoRight: 16, orthoTop: 10, orthoBottom: -10 }),
  ],
  "at a level of detail": [
    true,
    ({ source, scene }) => source.addLODLevel(1, paint(MeshBuilder.CreateBox("far", { size: 0.3 }, scene))),
  ],
  "with one under a parent": [false, ({ instances }) => adopt([instances[50], instances[70]])],
  "with another line on one": [false, ({ instances, setLine }) => setLine(instances[50], { width: 8 })],
  "with no line on one": [false, ({ instances, setLine }) => setLine(instances[50], false)],
  "with that line taken off again": [
    true,
    ({ instances, setLine, ink, scene }, stage) => {
      setLine(instances[50], false);
      stage.frame(scene);
      ink.removeMesh(instances[50]);
    },
  ],
  "from inside one": [
    false,
    ({ camera, instances }) => (instances[50].position = camera.position.subtractFromFloats(0, 3, 0)),
  ],
};

/** Whether a frame fits the ink no more often than a crowd needs. */
function isInkedAsCrowd(stage, { scene, camera, ink }) {
  const { pen } = ink.step.passes.held[0].pass;
  let fits = 0;
  pen.fit = (...given) => (fits++, Object.getPrototypeOf(pen).fit.apply(pen, given));
  camera.alpha += 1e-4;
  stage.frame(scene);
  delete pen.fit;
  return fits <= 2;
}

async function expectAlike(stage, worlds, label) {
  const [crowd, single] = [await stage.shoot(worlds[0].scene), await stage.shoot(worlds[1].scene)];
  const inked = single.count(isInk);
  expect(inked, label).to.be.above(20);
  // The GPU multiplies in floats, which can move an edge across a pixel's centre.
  expect(crowd.differences(single, 1), label).to.be.at.most(0.002 * inked);
}

pixelTest("a crowd of instances gets the lines that each would get alone", async (stage) => {
  for (const [name, [isCrowd, change]] of Object.entries(CHANGES)) {
    const worlds = [field(stage, {}), field(stage, ONE_BY_ONE)];
    for (const world of worlds) {
      await stage.shoot(world.scene);
      change(world, stage);
    }
    await expectAlike(stage, worlds, name);
    expect(isInkedAsCrowd(stage, worlds[0]), name).to.equal(isCrowd);
    for (const { scene } of worlds) scene.dispose();
  }
});

pixelTest("thin instances get the lines that instances in their places get", async (stage) => {
  const worlds = [field(stage, {}), field(stage, ONE_BY_ONE)];
  const { source, instances } = worlds[0];
  const matrices = instances.map((instance) => instance.computeWorldMatrix(true).clone());
  for (const instance of instances) instance.dispose();
  source.thinInstanceAdd([Matrix.Identity(), ...matrices]);
  await expectAlike(stage, worlds, "thin");
});

pixelTest("a crowd holds the ink measure, in one draw", async (stage) => {
  const { scene } = stage.scene({ width: 480, distance: 22 });
  const source = turned(box(0.45));
  for (let i = 0; i < 289; i++) moved(source.createInstance("box"), (i % 17) - 8, Math.floor(i / 17) - 8);
  source.isVisible = false;
  await stage.shoot(scene);
  const bareDraws = countDraws(stage, scene);
  const { bare, inked } = await beforeAndAfter(stage, scene, { width: 3 }, [source]);
  expectEven({ bare, inked }, { width: 3 });
  expect(countDraws(stage, scene) - bareDraws).to.equal(1);
});

pixelTest("a crowd that is flattened into a plane keeps all its lines", async (stage) => {
  const inked = [];
  for (const height of [0, 1e-6]) {
    const { scene, source, instances } = field(stage, { width: 2, thinBelow: 0 });
    instances.forEach((instance, i) => instance.rotation.set(i, 2 * i, 3 * i));
    adopt([source, ...instances]).scaling.y = height;
    inked.push((await stage.shoot(scene)).count(isInk));
  }
  expect(inked[0] / inked[1]).to.be.within(0.9, 1.1);
});

pixelTest("a target that is drawn in the middle of a pass leaves the pass's ink as it was", async (stage) => {
  // A crowd, single lines, and the material path.
  for (const line of [{}, ONE_BY_ONE, { widthMap: true }]) {
    const { scene, camera, instances } = field(stage, line);
    const portal = moved(box(0.1), 0, 5);
    const before = await stage.shoot(scene);
    const target = Object.assign(new RenderTargetTexture("portal", 64, scene), { renderList: instances.slice(300) });
    portal.onBeforeRenderObservable.add(() => {
      target.render();
      stage.engine.restoreDefaultFramebuffer();
      stage.engine.setViewport(camera.viewport);
      scene.updateTransformMatrix(true);
    });
    expect((await stage.shoot(scene)).differences(before), JSON.stringify(line)).to.equal(0);
    scene.dispose();
  }
});

pixelTest("a crowd that forms or breaks up compiles no shader", async (stage) => {
  for (const [from, to] of [
    [5, 24],
    [24, 5],
  ]) {
    const world = field(stage, {});
    world.camera.radius = from;
    await stage.shoot(world.scene);
    const wasCrowd = isInkedAsCrowd(stage, world);
    const shaders = Object.keys(stage.engine._compiledEffects);
    world.camera.radius = to;
    expect(isInkedAsCrowd(stage, world)).to.equal(!wasCrowd);
    expect(Object.keys(stage.engine._compiledEffects)).to.deep.equal(shaders);
    world.scene.dispose();
  }
});

pixelTest("a crowd that is disposed between its draw and its ink leaves no ink", async (stage) => {
  const { scene, source } = field(stage, {});
  const last = moved(box(0.1), 0, 5);
  await stage.shoot(scene);
  last.onAfterRenderObservable.addOnce(() => source.dispose());
  expect(stage.frame(scene).count(isInk)).to.equal(0);
});

pixelTest(
  "a crowd far from the origin of a large world keeps its lines",
  async (stage) => {
    const worlds = [field(stage, {}), field(stage, ONE_BY_ONE)];
    for (const { scene, source, instances, camera } of worlds) {
      await stage.shoot(scene);
      for (const mesh of [source, ...instances]) mesh.position.x += 1e7;
      camera.target.x += 1e7;
    }
    await expectAlike(stage, worlds, "large world");
    expect(isInkedAsCrowd(stage, worlds[0])).to.equal(true);
  },
  { engine: { useLargeWorldRendering: true } },
);

import {
  Color3,
  CreateBox,
  CreateSphere,
  CreateTorus,
  HemisphericLight,
  MaterialPluginBase,
  Matrix,
  Observable,
  RawTexture,
  StandardMaterial,
  Vector3,
} from "@babylonjs/core";
import { applyToon, createToonNodeMaterial, OutlineRenderer } from "../../../src/index.js";
import { isInk } from "../support/inkMeasure.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { createEngine, Stage } from "../support/stage.js";

const CYCLES = 500;
const LOOK = { bands: 2, outline: { width: 3, color: "#f00", thinBelow: 0 } };
const pause = () => new Promise((resume) => setTimeout(resume, 1));
const green = (scene) => Object.assign(new StandardMaterial("green", scene), { diffuseColor: Color3.Green() });

function createLitScene(stage, size = { width: 128, height: 64, distance: 3 }) {
  const { scene } = stage.scene(size);
  new HemisphericLight("sky", new Vector3(0.3, 1, -0.2), scene);
  return scene;
}

/** Every kind of draw: pooled, instanced, thin, on the material path, and from a node graph. */
function createShowcase(stage) {
  const scene = createLitScene(stage);
  const meshes = [CreateBox, CreateTorus, CreateSphere, CreateBox, CreateSphere].map((create, i) =>
    Object.assign(create("mesh", { segments: 6, size: 0.7, diameter: 0.7, thickness: 0.2 }, scene), {
      material: i < 4 ? green(scene) : createToonNodeMaterial("graph", scene),
      position: new Vector3(i - 2, -0.4, 0),
    }),
  );
  meshes[1].createInstance("instance").position.y = 0.6;
  meshes[3].thinInstanceSetBuffer(
    "matrix",
    new Float32Array([0, 1].flatMap((y) => [...Matrix.Translation(0, y, 0).m])),
  );
  const ramp = RawTexture.CreateRGBATexture(new Uint8Array([80, 80, 80, 255, 255, 255, 255, 255]), 2, 1, scene);
  applyToon(scene, LOOK);
  applyToon(meshes[2], { ...LOOK, ramp, outline: { ...LOOK.outline, lit: 0.1 } });
  return scene;
}

pixelTest(
  "the picture returns after a lost context or device, and after a second",
  async (stage) => {
    const { engine } = stage;
    const scene = createShowcase(stage);
    const before = await stage.shoot(scene);
    expect(before.count(isInk)).to.be.above(800);
    for (const loss of [1, 2]) {
      const restored = new Promise((resume) => engine.onContextRestoredObservable.addOnce(resume));
      if (engine.isWebGPU) {
        engine._device.destroy();
      } else {
        const extension = engine._gl.getExtension("WEBGL_lose_context");
        engine.onContextLostObservable.addOnce(() => setTimeout(() => extension.restoreContext()));
        extension.loseContext();
      }
      await restored;
      expect((await stage.shoot(scene)).differences(before), `loss ${loss}`).to.equal(0);
    }
  },
  { engine: {} },
);

pixelTest("two engines stay apart, and one outlives the other", async (stage) => {
  const other = new Stage(stage.backend, await createEngine(stage.backend));
  const [scene, otherScene] = [stage, other].map((each) => createLitScene(each));
  CreateSphere("ball", {}, scene);
  CreateBox("box", {}, otherScene);
  applyToon(scene, LOOK);
  const alone = await stage.shoot(scene);

  applyToon(otherScene, { bands: 5, outline: { ...LOOK.outline, width: 8 } });
  expect((await other.shoot(otherScene)).count(isInk)).to.be.above(2 * alone.count(isInk));
  expect((await stage.shoot(scene)).differences(alone), "beside it").to.equal(0);
  other.engine.dispose();
  expect((await stage.shoot(scene)).differences(alone), "after it").to.equal(0);
});

pixelTest("another plugin keeps working, whether it comes before the look or after", async (stage) => {
  class Blue extends MaterialPluginBase {
    constructor(material) {
      super(material, "Blue", 900, { BLUE: true }, true, true);
    }
    isCompatible() {
      return true;
    }
    getCustomCode(stage) {
      return stage === "fragment" ? { CUSTOM_FRAGMENT_BEFORE_FRAGCOLOR: "color.b = 0.4;" } : null;
    }
  }
  const scene = createLitScene(stage);
  const [early, late] = [-1, 1].map((x) =>
    Object.assign(CreateSphere("ball", {}, scene), { material: green(scene), position: new Vector3(x, 0, 0) }),
  );
  const look = applyToon(scene, LOOK);
  const toon = await stage.shoot(scene);
  look.dispose();
  early.material = green(scene);
  new Blue(early.material);
  applyToon(scene, LOOK);
  new Blue(late.material);

  const both = await stage.shoot(scene);
  expect(both.count(([, , b]) => b === 102)).to.equal(toon.count(([, g]) => g > 0));
  expect(both.count(([r, g], x, y) => r !== toon.at(x, y)[0] || g !== toon.at(x, y)[1])).to.equal(0);
});

/** Keeps a count of the objects that the graphics API has made and not yet freed. */
function countLive(maker, create, destroyer, destroy) {
  const live = new Set();
  const [make, free] = [maker[create], destroyer[destroy]];
  maker[create] = function (...parameters) {
    const made = make.apply(this, parameters);
    live.add(made);
    return made;
  };
  destroyer[destroy] = function (...parameters) {
    live.delete(parameters[0] ?? this);
    return free.apply(this, parameters);
  };
  return live;
}

const observersOf = (owner) =>
  Object.values(owner).reduce((sum, value) => sum + (value instanceof Observable ? value.observers.length : 0), 0);

pixelTest(
  "cycles of create, apply, render and dispose leave every count flat",
  async (stage) => {
    const { engine } = stage;
    const live = ["Buffer", "Texture"].map((kind) =>
      engine.isWebGPU
        ? countLive(GPUDevice.prototype, `create${kind}`, globalThis[`GPU${kind}`].prototype, "destroy")
        : countLive(engine._gl, `create${kind}`, engine._gl, `delete${kind}`),
    );
    const scene = createLitScene(stage, { width: 16, height: 16, distance: 3 });
    const { canvas } = document.createElement("canvas").getContext("2d");
    const texture = Object.assign(canvas, { width: 1, height: 1 }).toDataURL();
    const styles = [LOOK, { outline: { lit: 0.5 } }, { ramp: texture, outline: { widthMap: { texture } } }];
    const create = (i) => {
      const mesh = Object.assign(CreateBox("box", {}, scene), { material: green(scene) });
      return { mesh, look: applyToon(mesh, styles[i % styles.length]) };
    };
    // These stay, so that the cycles share their shaders and compile none.
    const [anchor] = styles.map((_, i) => create(i).mesh);
    await stage.shoot(scene);

    async function countsAfter(cycles) {
      for (let i = 0; i < cycles; i++) {
        const { mesh, look } = create(i);
        engine.beginFrame();
        scene.render();
        engine.endFrame();
        if (i % 2) look.dispose();
        mesh.dispose(false, true);
        if (i % 50 === 0) await pause();
      }
      await stage.shoot(scene);
      await pause();
      return {
        buffersAndTextures: live.map(({ size }) => size),
        effects: Object.keys(engine._compiledEffects).length,
        observers: [engine, scene, anchor, anchor.material].map(observersOf),
        renderPassIds: engine.getRenderPassNames().length,
        inScene: [scene.textures, scene.materials, scene.geometries].map(({ length }) => length),
        hullBytes: OutlineRenderer.for(scene).hullBytes,
      };
    }
    const before = await countsAfter(60);
    expect(await countsAfter(CYCLES)).to.deep.equal(before);
  },
  { engine: {} },
);

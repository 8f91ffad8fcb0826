import {
  Color3,
  CreateBox,
  CreateSphere,
  CreateTorus,
  DirectionalLight,
  HemisphericLight,
  StandardMaterial,
  Vector3,
} from "@babylonjs/core";
import fc from "fast-check";
import { applyToon, OutlineRenderer } from "../../../src/index.js";
import { saveSheet } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";

const SEED = 8;
const STEPS = 4000;
const STEPS_BETWEEN_CHECKS = 500;
const PLACES = 16;
const SHAPES = [CreateBox, CreateSphere, CreateTorus];
const COLORS = ["#e04040", "#40e040", "#e0e040", "#e0e0e0"];

const INKS = ["#000000", "#ff00ff", "#00ffff"];

const optionsOf = (n) => ({
  bands: 1 + (n % 5),
  rim: n % 3 === 0,
  outline: n % 7 > 0 && {
    width: 1 + (n % 4),
    thinBelow: 0,
    color: INKS[n % 3],
    lit: n % 11 ? 0 : 0.5,
    creases: n % 13 === 0,
  },
});

function createScene(stage) {
  const { scene } = stage.scene({ width: 160, distance: 7.5 });
  new HemisphericLight("sky", Vector3.Up(), scene).intensity = 0.3;
  new DirectionalLight("sun", new Vector3(-1, -1, 1), scene);
  return scene;
}

const createMaterial = (scene, color) =>
  Object.assign(new StandardMaterial(color, scene), { diffuseColor: Color3.FromHexString(color) });

function put(mesh, place) {
  mesh.unfreezeWorldMatrix();
  mesh.position.set(1.4 * (place % 4) - 2.1, 1.4 * (place >> 2) - 2.1, 0);
  mesh.rotation.set(0.6, 0.5, 0);
  mesh.computeWorldMatrix(true);
  return mesh;
}

const createMesh = (scene, shape, place) =>
  put(SHAPES[shape]("mesh", { size: 0.7, diameter: 0.8, thickness: 0.3, segments: 6, tessellation: 10 }, scene), place);

function createInstance(mesh) {
  const instance = mesh.createInstance("instance");
  instance.scaling.setAll(0.4);
  instance.position.addInPlaceFromFloats(0.65, 0.65, 0);
  return instance;
}

/**
 * A scene under random changes, and beside it plain records of what it should hold. The records never read the
 * library: an item is `{ shape, paint, looks, instance, isShown }`, and a paint is one material's colour.
 */
class World {
  items = Array(PLACES).fill(null);
  looks = [];

  constructor(readonly scene) {}

  isCovered = (item, look) => (look.isOnScene ? item.isShown : item.looks.includes(look));

  newPaint(color, material = createMaterial(this.scene, color)) {
    return { color, material };
  }

  /** Each takes a place, the item there, and a random number. Those for an empty place come first. */
  onEmpty = [
    (place, n) => {
      const paint = this.newPaint(COLORS[n % 4]);
      const mesh = Object.assign(createMesh(this.scene, n % 3, place), { material: paint.material });
      this.items[place] = { mesh, shape: n % 3, paint, looks: [], isShown: true };
    },
    (place, n) => {
      const original = this.items[n % PLACES];
      if (!original?.isShown) return;
      this.items[place] = {
        ...original,
        looks: [...original.looks],
        instance: null,
        mesh: put(original.mesh.clone(), place),
      };
    },
  ];

  onItem = [
    (item, n) => {
      item.mesh.dispose();
      this.items[this.items.indexOf(item)] = null;
      if (n % 2 && !this.items.some((each) => each?.paint === item.paint)) item.paint.material.dispose();
    },
    (item) => {
      this.scene[item.isShown ? "removeMesh" : "addMesh"](item.mesh);
      item.isShown = !item.isShown;
    },
    (item, n) => {
      item.paint = this.items[n % PLACES]?.paint ?? this.newPaint(COLORS[n % 4]);
      item.mesh.material = item.paint.material;
    },
    (item) => {
      // Outside every look, a clone would keep the shading that it was made with, and the records would not know it.
      if (!this.looks.some((look) => this.isCovered(item, look))) return;
      item.paint = this.newPaint(item.paint.color, item.paint.material.clone("clone"));
      item.mesh.material = item.paint.material;
      this.scene.isReady();
    },
    (item, n) => item.paint.material[n % 2 ? "freeze" : "unfreeze"](),
    (item, n) => item.mesh[n % 2 ? "freezeWorldMatrix" : "unfreezeWorldMatrix"](),
    (item) => item.mesh.makeGeometryUnique(),
    (item) => {
      item.instance?.dispose();
      item.instance = item.instance ? null : createInstance(item.mesh);
    },
    (item, n) => {
      const look = { n, isOnScene: n % 5 === 0 };
      look.live = applyToon(look.isOnScene ? this.scene : item.mesh, optionsOf(n));
      item.looks.push(look);
      this.looks.push(look);
      if (this.looks.length > 8) this.endLook(n);
    },
    (_, n) => {
      const look = this.looks[n % this.looks.length];
      if (look && !look.live.isDisposed) look.live.set({ preset: "default", ...optionsOf((look.n = n >> 3)) });
    },
    (_, n) => n % 3 === 0 && this.endLook(n >> 2),
  ];

  endLook(n) {
    this.looks.splice(n % this.looks.length, 1)[0]?.live.dispose();
  }

  step([kind, place, n]) {
    const item = this.items[place];
    const steps = item ? this.onItem : this.onEmpty;
    steps[kind % steps.length](item ?? place, n);
  }

  buildAfresh(scene) {
    const materials = new Map();
    const meshes = this.items.map((item, place) => {
      if (!item) return null;
      if (!materials.has(item.paint)) materials.set(item.paint, createMaterial(scene, item.paint.color));
      const mesh = Object.assign(createMesh(scene, item.shape, place), { material: materials.get(item.paint) });
      if (!item.isShown) scene.removeMesh(mesh);
      return mesh;
    });
    const instances = meshes.filter((_, place) => this.items[place]?.instance).map(createInstance);
    for (const look of this.looks) {
      const covered = meshes.filter((mesh, place) => mesh && this.isCovered(this.items[place], look));
      applyToon(look.isOnScene ? [...covered, ...instances] : covered, optionsOf(look.n));
    }
    return scene;
  }
}

pixelTest(`after ${STEPS} random operations, the picture is that of the same scene built afresh`, async (stage) => {
  const anyNumber = fc.noBias(fc.nat(99_999));
  const steps = fc.sample(fc.tuple(anyNumber, fc.noBias(fc.nat(PLACES - 1)), anyNumber), {
    seed: SEED,
    numRuns: STEPS,
  });
  const world = new World(createScene(stage));
  for (const [i, step] of steps.entries()) {
    world.step(step);
    if (step[2] % 16 === 1) stage.frame(world.scene);
    if (step[2] % 64 === 1) await new Promise((resume) => setTimeout(resume));
    if ((i + 1) % STEPS_BETWEEN_CHECKS > 0) continue;

    const fresh = world.buildAfresh(createScene(stage));
    const pictures = [await stage.shoot(world.scene), await stage.shoot(fresh)];
    const differences = pictures[0].differences(pictures[1]);
    if (differences > 0 || i + 1 === STEPS) await saveSheet(`random-${stage.backend}`, pictures, 2);
    expect(differences, `after step ${i + 1}`).to.equal(0);
    expect(pictures[0].count(([r, g]) => r + g > 0)).to.be.above(1000);
    fresh.dispose();
  }

  for (const { live } of world.looks) live.dispose();
  expect(OutlineRenderer.for(world.scene).hullBytes).to.equal(0);
});

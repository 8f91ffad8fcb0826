import {
  Color3,
  CreateBox,
  CreateGround,
  CreateSphere,
  DirectionalLight,
  HemisphericLight,
  PointLight,
  ShadowGenerator,
  SpotLight,
  StandardMaterial,
  Vector3,
} from "@babylonjs/core";
import { createToonNodeMaterial } from "../../../src/nodes/createToonNodeMaterial.js";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { saveSheet } from "../support/picture.js";
import { expect } from "../support/pixelTest.js";

export const COLOR = new Color3(0.9, 0.7, 0.5);

/** A ball and a box on the ground, under a sun that casts shadows and the other lights named. */
export function litScene(stage, others = ["sky", "lamp", "spot"]) {
  const { scene, camera } = stage.scene({ width: 96, distance: 6 });
  camera.beta = 1.1;
  const ball = CreateSphere("ball", { diameter: 2, segments: 16 }, scene);
  const box = CreateBox("box", { size: 0.8 }, scene);
  box.position.set(-1.2, 1.2, -0.6);
  CreateGround("ground", { width: 6, height: 6 }, scene).position.y = -1;
  const sun = new DirectionalLight("sun", new Vector3(1, -1, 0.3), scene);
  Object.assign(sun, { position: new Vector3(-5, 5, -1.5), diffuse: new Color3(0.6, 0.5, 0.4) });
  const casting = (light) =>
    Object.assign(new ShadowGenerator(128, light), { usePercentageCloserFiltering: true, bias: 0.002 })
      .addShadowCaster(ball)
      .addShadowCaster(box);
  casting(Object.assign(sun, { shadowMinZ: 1, shadowMaxZ: 15 }));
  if (others.includes("sky")) {
    const sky = new HemisphericLight("sky", Vector3.Up(), scene);
    Object.assign(sky, { diffuse: new Color3(0.2, 0.25, 0.3), groundColor: new Color3(0.1, 0.05, 0) });
  }
  if (others.includes("lamp")) {
    Object.assign(new PointLight("lamp", new Vector3(2, 0, -2), scene), { intensity: 0.4, range: 6 });
  }
  if (others.includes("spot")) {
    const spot = new SpotLight("spot", new Vector3(0, 3, -4), new Vector3(0, -3, 4), 0.8, 8, scene);
    casting(Object.assign(spot, { intensity: 0.4, range: 14, shadowMinZ: 1, shadowMaxZ: 12 }));
  }
  for (const mesh of scene.meshes) mesh.receiveShadows = true;
  return { scene, camera, ball, sun };
}

/** The same surface twice: as a StandardMaterial with the plugin, and as a graph. */
export function pair(scene, options = {}) {
  const standard = Object.assign(new StandardMaterial("standard", scene), { diffuseColor: COLOR });
  const graph = createToonNodeMaterial("graph", scene, { ...options, color: COLOR });
  return {
    standard,
    plugin: new ToonMaterialPlugin(standard, options),
    graph,
    block: graph.getBlockByName("toonLight"),
  };
}

/** The scene with every mesh in this material. */
export function shootWith(stage, material) {
  const scene = material.getScene();
  for (const mesh of scene.meshes) if (!mesh.isAnInstance) mesh.material = material;
  return stage.shoot(scene);
}

/** Two pictures of something agree, but for a few pixels that rounding puts on the other side of an edge. */
export async function expectSame(actual, expected, label, strays = 4) {
  const differences = actual.differences(expected, 1);
  if (differences > strays) await saveSheet(`failed-${label.replace(/\W+/g, "-")}`, [actual, expected], 2);
  expect(differences, label).to.be.at.most(strays);
  expect(
    expected.count(([r, g]) => r + g > 40),
    `${label}: lit pixels`,
  ).to.be.above(200);
}

/** Puts a block's output in the place of whatever feeds an input. */
export function feed(input, output) {
  input.connectedPoint?.disconnectFrom(input);
  output.connectTo(input);
}

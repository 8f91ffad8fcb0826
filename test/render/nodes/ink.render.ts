import {
  AddBlock,
  CreateCylinder,
  CreateSphere,
  InputBlock,
  Matrix,
  MorphTarget,
  MorphTargetManager,
  ScaleBlock,
} from "@babylonjs/core";
import { applyToon } from "../../../src/look/look.js";
import { createToonNodeMaterial } from "../../../src/nodes/createToonNodeMaterial.js";
import { expectEven, expectEvenLine, flat, LINE, rig } from "../outline/kit.js";
import { isBody } from "../support/inkMeasure.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { feed } from "./kit.js";

const green = (scene) => createToonNodeMaterial("green", scene, { lighting: "unlit", color: "#0f0" });

/** The graph puts the mesh where StandardMaterial does, and the line follows. */
async function expectInPlaceAndInked(stage, scene, mesh, label) {
  mesh.material = flat(scene);
  const expected = await stage.shoot(scene);
  mesh.material = green(scene);
  const { bare } = await expectEvenLine(stage, scene, { label, blot: 0.02 });
  expect(bare.differences(expected, 1)).to.be.at.most(2);
}

pixelTest("ink follows vertices that a graph moves", async (stage) => {
  const { scene } = stage.scene();
  const ball = CreateSphere("ball", { diameter: 1, segments: 16 }, scene);
  const graph = (ball.material = green(scene));
  const morphs = graph.getBlockByName("morphs");
  const [distance, push, add] = [new InputBlock("distance"), new ScaleBlock("push"), new AddBlock("add")];
  distance.value = 0;
  morphs.normalOutput.connectTo(push.input);
  distance.output.connectTo(push.factor);
  morphs.positionOutput.connectTo(add.left);
  push.output.connectTo(add.right);
  feed(graph.getBlockByName("worldPosition").vector, add.output);
  graph.build();
  const still = await stage.shoot(scene);
  distance.value = 0.5;
  const bare = await stage.shoot(scene);
  expect(bare.count(isBody)).to.be.above(3 * still.count(isBody));

  const look = applyToon(ball, { outline: LINE });
  expectEven({ bare, inked: await stage.shoot(scene) }, { label: "moved by a graph" });
  expect(look.skipped.map(({ material }) => material)).to.deep.equal([graph]);
  distance.value = 0;
  expectEven({ bare: still, inked: stage.frame(scene) }, { label: "moved back" });
});

pixelTest("a graph and its ink follow eight bones and a morph target", async (stage) => {
  const { scene } = stage.scene();
  const limb = CreateCylinder("limb", { height: 2, diameter: 0.5, subdivisions: 16 }, scene);
  rig(limb, 8, 8)(0.1);
  const target = new MorphTarget("wide", 0.6, scene);
  target.setPositions(limb.getVerticesData("position").map((value, i) => (i % 3 === 0 ? 2 * value : value)));
  (limb.morphTargetManager = new MorphTargetManager(scene)).addTarget(target);
  // With every attribute that a model may bring, and an instance: WebGPU has room for eight buffers.
  const count = limb.getTotalVertices();
  for (const [kind, size] of Object.entries({ tangent: 4, uv2: 2, color: 4 })) {
    limb.setVerticesData(kind, new Float32Array(count * size).fill(1));
  }
  limb.useVertexColors = false;
  limb.createInstance("copy").position.x = 1.4;
  await expectInPlaceAndInked(stage, scene, limb, "skinned graph");
});

pixelTest("a graph and its ink follow instances and thin instances", async (stage) => {
  const { scene } = stage.scene();
  const ball = CreateSphere("ball", { diameter: 0.8, segments: 12 }, scene);
  const copy = ball.createInstance("copy");
  copy.position.set(1, 0.6, 0);
  await expectInPlaceAndInked(stage, scene, ball, "graph instances");
  copy.dispose();
  const thin = CreateSphere("thin", { diameter: 0.8, segments: 12 }, scene);
  ball.dispose();
  thin.thinInstanceAdd([Matrix.Translation(-0.8, 0, 0), Matrix.Translation(0.8, -0.5, 0)]);
  await expectInPlaceAndInked(stage, scene, thin, "graph thin instances");
});

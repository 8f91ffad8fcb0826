import { MeshBuilder, Scene } from "@babylonjs/core";
import { babylonRig } from "../../bench/babylonRig.js";
import { scenesWith } from "../../bench/scenes.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { beforeAndAfter, box, expectEven, isInk, moved, OutlineRenderer, paint, rig, turned } from "./kit.js";

/** The draws and triangles that lines add to a frame. */
function costOf(stage, scene: Scene) {
  const ink = OutlineRenderer.for(scene);
  const cost = { draws: 0, triangles: 0 };
  for (const sign of [-1, 1]) {
    ink.isEnabled = sign > 0;
    stage.engine.drawElementsType = (_mode, _start, indexCount, instances) => {
      cost.draws += sign;
      cost.triangles += ((sign * indexCount) / 3) * (instances || 1);
    };
    stage.frame(scene);
    delete stage.engine.drawElementsType;
  }
  return cost;
}

const knot = () =>
  paint(MeshBuilder.CreateTorusKnot("knot", { radius: 0.7, tube: 0.2, radialSegments: 300, tubularSegments: 40 }));

pixelTest("a dense mesh's hull gets coarser with distance, and its line stays even", async (stage) => {
  const { scene, camera } = stage.scene({ width: 200 });
  const source = knot().getTotalIndices() / 3;
  const triangles = [];
  for (const distance of [4, 10, 25]) {
    camera.radius = distance;
    expectEven(await beforeAndAfter(stage, scene, { width: 4 }), { width: 4, blot: 0.5, label: `knot at ${distance}` });
    triangles.push(costOf(stage, scene).triangles);
  }
  expect(triangles[0]).to.be.below(0.5 * source);
  expect(triangles[2]).to.be.below(0.5 * triangles[0]);
});

pixelTest("a change of level moves no ink by more than a pixel", async (stage) => {
  const { scene } = stage.scene({ width: 200 });
  knot();
  const coarse = (await beforeAndAfter(stage, scene, { width: 3 })).inked;
  // The material path always draws the full hull.
  const full = (await beforeAndAfter(stage, scene, { width: 3, widthMap: true })).inked;
  const neighbours = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
  const strays = coarse.count((color, x, y) =>
    neighbours.every(([u, v]) => isInk(full.at(x + u, y + v)) !== isInk(color)),
  );
  expect(strays / full.count(isInk)).to.be.below(0.005);
  expect(coarse.count(isInk) / full.count(isInk)).to.be.closeTo(1, 0.07);
});

pixelTest("coarse levels keep what bones need, though the rest pose is straight", async (stage) => {
  const { scene } = stage.scene({ width: 200 });
  const post = paint(
    MeshBuilder.CreateCylinder("post", { height: 2, diameter: 0.4, subdivisions: 80, tessellation: 40 }),
  );
  rig(post, 5)(0.5);
  expectEven(await beforeAndAfter(stage, scene, { width: 4 }), { width: 4, blot: 0.02, label: "bent post" });
  expect(costOf(stage, scene).triangles).to.be.below(0.6 * (post.getTotalIndices() / 3));
});

pixelTest(
  "a page that forbids WebAssembly still gets its lines",
  async (stage) => {
    const policy = { httpEquiv: "Content-Security-Policy", content: "script-src 'self'" };
    document.head.append(Object.assign(document.createElement("meta"), policy));
    const { scene } = stage.scene({ width: 200 });
    const source = knot().getTotalIndices() / 3;
    expectEven(await beforeAndAfter(stage, scene), { blot: 0.5 });
    expect(costOf(stage, scene).triangles).to.be.at.least(source);
  },
  { engine: {} },
);

pixelTest("a mesh too small to show corners gets no fins", async (stage) => {
  const { scene, camera } = stage.scene();
  box();
  await beforeAndAfter(stage, scene, { width: 2, thinBelow: 48 });
  expect(costOf(stage, scene).triangles).to.equal(36);
  camera.radius = 40;
  expect(costOf(stage, scene).triangles).to.equal(12);
});

pixelTest("thin lines, whose fins end in a slant, are even too", async (stage) => {
  for (const width of [2, 4]) {
    const { scene } = stage.scene({ width: 160 });
    moved(turned(box(1)), -0.8);
    moved(turned(paint(MeshBuilder.CreatePolyhedron("tetrahedron", { type: 0, size: 0.4 }))), 0.9);
    expectEven(await beforeAndAfter(stage, scene, { width }), { width, label: `slanted ${width}` });
  }
});

for (const [name, mostDraws] of Object.entries({ shared: 2, distinct: 8, characters: 8, dense: 8 })) {
  pixelTest(`the benchmark's "${name}" scene adds at most ${mostDraws} draws`, async (stage) => {
    stage.engine.setSize(1920, 1080);
    const { scene } = await babylonRig(stage.engine, scenesWith([])[name]());
    expect(costOf(stage, scene).draws).to.be.within(1, mostDraws);
  });
}

pixelTest("meshes out of view add no triangles, and hiding one rebuilds nothing", async (stage) => {
  const { scene } = stage.scene();
  const meshes = Array.from({ length: 40 }, (_, i) => moved(box(0.3 + i / 100), i < 2 ? i : 100 + i));
  const { ink } = await beforeAndAfter(stage, scene);
  const [both, bytes] = [costOf(stage, scene).triangles, ink.hullBytes];
  expect(both).to.be.at.most(2 * 64);
  meshes[1].isVisible = false;
  expect(costOf(stage, scene).triangles).to.be.below(both);
  meshes[1].isVisible = true;
  expect(costOf(stage, scene).triangles).to.equal(both);
  expect(ink.hullBytes).to.be.below(2 * bytes);
});

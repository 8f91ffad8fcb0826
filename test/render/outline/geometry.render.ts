import {
  Mesh,
  MeshBuilder,
  MultiMaterial,
  SubMesh,
  TransformNode,
  Vector3,
  VertexBuffer,
  VertexData,
} from "@babylonjs/core";
import { expect, pixelTest } from "../support/pixelTest.js";
import {
  ball,
  beforeAndAfter,
  box,
  expectEven,
  expectEvenLine,
  flat,
  isInk,
  moved,
  paint,
  runsAlong,
  turned,
} from "./kit.js";

const TWO_SIDED = { backFaceCulling: false };
const dome = () => MeshBuilder.CreateSphere("dome", { diameter: 2.4, slice: 0.5, segments: 16 });
const tube = (height = 1.5) => MeshBuilder.CreateCylinder("tube", { height, diameter: 2, cap: Mesh.NO_CAP });
const tilted = (mesh, x) => Object.assign(mesh, { rotation: new Vector3(x, 0.2, 0) });

const NEVER_SOLID = {
  "dome from inside": () => paint(tilted(dome(), 0.5)),
  "two-sided dome from inside": () => paint(tilted(dome(), 1.2), TWO_SIDED),
  "two-sided dome from outside": () => paint(tilted(dome(), -1), TWO_SIDED),
  "tube, looked into": () => paint(tilted(tube(), 0.8)),
  "two-sided tube, looked into": () => paint(tilted(tube(), 1), TWO_SIDED),
  "long pipe, looked into": () => moved(paint(tilted(tube(40), 1.5)), 3.2, 1.4, 20),
  "ball turned inside out": () =>
    paint(MeshBuilder.CreateSphere("ball", { diameter: 2, sideOrientation: Mesh.BACKSIDE })),
  "room turned inside out": () =>
    paint(turned(MeshBuilder.CreateBox("room", { size: 1.5, sideOrientation: Mesh.BACKSIDE }))),
  "plane with twin faces, from behind": () =>
    paint(tilted(MeshBuilder.CreatePlane("plane", { size: 2, sideOrientation: Mesh.DOUBLESIDE }), 2.7)),
  "ball with twin faces": () =>
    paint(MeshBuilder.CreateSphere("ball", { diameter: 2, sideOrientation: Mesh.DOUBLESIDE })),
  "two-sided plane, from behind": () => paint(tilted(MeshBuilder.CreatePlane("plane", { size: 2 }), 2.7), TWO_SIDED),
  "sheet thinner than the line": () => paint(tilted(MeshBuilder.CreateBox("sheet", { size: 2, depth: 0.0001 }), 1)),
};

for (const [name, build] of Object.entries(NEVER_SOLID)) {
  pixelTest(`a border and no solid ink: ${name}`, async (stage) => {
    const { scene } = stage.scene({ width: 160 });
    build();
    // Seen into, an open shape has its near rim across its inside, or ends in horns too thin to cover a pixel.
    const isSeenInto = /looked into|dome from inside/.test(name);
    await expectEvenLine(stage, scene, { label: name, ...(isSeenInto ? { blot: 0.1, spill: 0.1 } : { blot: 0.02 }) });
  });
}

pixelTest("a one-sided sheet seen from behind gets nothing", async (stage) => {
  const { scene } = stage.scene();
  paint(tilted(MeshBuilder.CreatePlane("plane", { size: 2 }), 2.7));
  const { bare, inked } = await beforeAndAfter(stage, scene);
  expect(inked.differences(bare)).to.equal(0);
});

pixelTest("an eye inside a mesh sees no ink", async (stage) => {
  for (const sideOrientation of [Mesh.FRONTSIDE, Mesh.BACKSIDE]) {
    const { scene } = stage.scene({ distance: 1 });
    paint(MeshBuilder.CreateBox("room", { size: 5, sideOrientation }));
    const { bare, inked } = await beforeAndAfter(stage, scene);
    expect(inked.differences(bare)).to.equal(0);
  }
});

/** The triangles of a mesh, shared out among new meshes as a glTF loader does for materials. */
function split(whole, partOf) {
  const data = VertexData.ExtractFromMesh(whole);
  const parent = new TransformNode("model");
  whole.dispose();
  return [0, 1].map((part) => {
    const mesh = paint(new Mesh(`part${part}`));
    Object.assign(new VertexData(), {
      positions: data.positions,
      indices: [...data.indices].filter((_, i) => partOf(i / 3) === part),
    }).applyToMesh(mesh);
    return Object.assign(mesh, { parent });
  });
}

pixelTest("no line runs where two meshes or two submeshes continue one surface", async (stage) => {
  for (const options of [{}, { widthMap: true }]) {
    const { scene } = stage.scene({ width: 160 });
    const whole = ball();
    const half = whole.getTotalIndices() / 6;
    split(whole, (triangle) => Number(triangle >= half))[0].parent.rotation.set(0.9, 0.3, 0.5);
    await expectEvenLine(stage, scene, { label: "split ball", blot: 0 }, options);

    const boxes = stage.scene({ width: 160 }).scene;
    turned(split(box(), (triangle) => Math.floor(triangle / 2) % 2)[0].parent);
    await expectEvenLine(stage, boxes, { label: "split box" }, options);

    const multi = stage.scene({ width: 160 }).scene;
    const mesh = turned(box());
    mesh.material = Object.assign(new MultiMaterial("multi"), { subMaterials: [flat(multi), flat(multi)] });
    mesh.releaseSubMeshes();
    for (let face = 0; face < 6; face++) new SubMesh(face % 2, 0, 24, 6 * face, 6, mesh);
    await expectEvenLine(stage, multi, { label: "submeshes" }, options);
  }
});

pixelTest("a seam becomes a border while the mesh beyond it is hidden", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const whole = ball();
  const half = whole.getTotalIndices() / 6;
  const [top, bottom] = split(whole, (triangle) => Number(triangle >= half));
  top.parent.rotation.x = 0.8;
  const { inked } = await beforeAndAfter(stage, scene);
  bottom.isVisible = false;
  const alone = await stage.shoot(scene);
  bottom.isVisible = true;
  expect((await stage.shoot(scene)).differences(inked)).to.equal(0);
  bottom.dispose();
  const pictures = await expectEvenLine(stage, scene, { label: "half" });
  expect(alone.differences(pictures.inked)).to.equal(0);
});

const SQUARE = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0];

function square(indices, fillMode) {
  const mesh = paint(new Mesh("square"), { fillMode });
  Object.assign(new VertexData(), { positions: SQUARE, indices }).applyToMesh(mesh);
  return turned(mesh);
}

const DATA_FORMS = {
  "no normals": () => turned(box()).removeVerticesData("normal"),
  "no indices": () => turned(box()).convertToUnIndexedMesh(),
  strip: () => square([0, 1, 3, 2], 7),
  "quantized and interleaved": (engine) => {
    const mesh = turned(box(2));
    const positions = mesh.getVerticesData("position");
    const data = Int16Array.from({ length: 24 * 6 }, (_, i) =>
      i % 6 < 2 || i % 6 === 5 ? 0 : positions[3 * Math.floor(i / 6) + (i % 6) - 2] * 24000,
    );
    const layout = { stride: 12, offset: 4, size: 3, type: VertexBuffer.SHORT, normalized: true, useBytes: true };
    mesh.geometry.setVerticesBuffer(new VertexBuffer(engine, data, "position", layout), 24);
  },
};

for (const [name, build] of Object.entries(DATA_FORMS)) {
  pixelTest(`any form of data gets its line: ${name}`, async (stage) => {
    const { scene } = stage.scene({ width: 160 });
    build(stage.engine);
    await expectEvenLine(stage, scene, { label: name });
  });
}

pixelTest(
  "a triangle fan, which WebGPU cannot draw, gets its line",
  async (stage) => {
    const { scene } = stage.scene({ width: 160 });
    square([0, 1, 2, 3], 8);
    await expectEvenLine(stage, scene, { label: "fan" });
  },
  { only: "webgl2" },
);

pixelTest("lines, points and wireframes are left alone", async (stage) => {
  const { scene } = stage.scene();
  MeshBuilder.CreateLines("lines", {
    points: [new Vector3(-1, 0, 0), new Vector3(1, 1, 0), new Vector3(0, -1, 0), Vector3.Zero()],
  });
  ball().material.pointsCloud = true;
  box().material.wireframe = true;
  const { bare, inked } = await beforeAndAfter(stage, scene);
  expect(inked.differences(bare)).to.equal(0);
});

pixelTest("a mesh that overlaps itself gets inner lines, in any order of creation", async (stage) => {
  const pictures = [];
  for (const [places, isMerged] of [
    [[-1, 1], true],
    [[-1, 1], false],
    [[1, -1], false],
  ]) {
    const { scene } = stage.scene({ width: 160, distance: 5 });
    const balls = places.map((side) => moved(ball(), side * 0.4, 0, side));
    if (isMerged) Mesh.MergeMeshes(balls);
    const { bare, inked } = await beforeAndAfter(stage, scene);
    expectEven({ bare, inked }, { blot: 0.2 });
    expect(runsAlong(inked, 80)).to.have.length(3);
    pictures.push(inked);
  }
  expect(pictures[1].differences(pictures[2])).to.equal(0);
});

pixelTest("broken geometry spoils no other mesh", async (stage) => {
  const { scene } = stage.scene();
  const sound = ball();
  const expected = (await beforeAndAfter(stage, scene)).inked;
  new Mesh("empty");
  box().scaling.setAll(0);
  const broken = (positions, indices) =>
    Object.assign(new VertexData(), { positions, indices }).applyToMesh(paint(new Mesh("broken")));
  broken([0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 1, 2]);
  broken([0, 0, 0, NaN, 1, 0, 1, 0, 0], [0, 1, 2]);
  const { inked } = await beforeAndAfter(stage, scene);
  expect(inked.count(isInk)).to.equal(expected.count(isInk));
  expect(sound.isDisposed()).to.equal(false);
});

pixelTest("a decal has no border", async (stage) => {
  const { scene } = stage.scene();
  const host = ball();
  const expected = (await beforeAndAfter(stage, scene)).inked;
  const place = { position: new Vector3(0, 0, -1), normal: new Vector3(0, 0, -1), size: Vector3.One() };
  paint(MeshBuilder.CreateDecal("decal", host, place), { zOffset: -2 });
  expect((await beforeAndAfter(stage, scene)).inked.differences(expected)).to.equal(0);
});

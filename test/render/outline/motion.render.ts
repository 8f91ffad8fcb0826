import {
  BakedVertexAnimationManager,
  Matrix,
  Mesh,
  MeshBuilder,
  MorphTarget,
  MorphTargetManager,
  MultiMaterial,
  SolidParticleSystem,
  SubMesh,
  VertexAnimationBaker,
} from "@babylonjs/core";
import { expect, pixelTest } from "../support/pixelTest.js";
import {
  ball,
  beforeAndAfter,
  box,
  expectEven,
  flat,
  isInk,
  LINE,
  moved,
  OutlineRenderer,
  paint,
  rig,
  runsAlong,
  turned,
} from "./kit.js";

const post = (options = {}) =>
  paint(
    MeshBuilder.CreateCylinder("post", { height: 2, diameter: 0.5, subdivisions: 12, tessellation: 6, ...options }),
  );

/** Makes a change while the lines are on, and holds the new picture to the ink measure. */
async function expectLineToFollow(stage, scene, change, options = {}, limits = {}) {
  const { inked: before, ink } = await beforeAndAfter(stage, scene, options);
  change();
  const inked = await stage.shoot(scene);
  ink.dispose();
  expect(inked.differences(before), "the change shows").to.be.above(200);
  expectEven({ bare: await stage.shoot(scene), inked }, { blot: 0.02, label: "follows", ...limits });
}

function morph(mesh, move) {
  const target = new MorphTarget("target", 0);
  const positions = mesh.getVerticesData("position");
  target.setPositions(Array.from(positions, (_, i) => move(...positions.slice(i - (i % 3), i - (i % 3) + 3))[i % 3]));
  (mesh.morphTargetManager ??= new MorphTargetManager()).addTarget(target);
  return target;
}

function editPositions(mesh, write) {
  write(Float32Array.from(mesh.getVerticesData("position"), (value, i) => (i % 3 === 0 ? value * 2.5 : value * 0.8)));
}

const CHANGES = {
  skinning: () => rig(post(), 4).bind(null, 0.35),
  "skinning of an open sheet": () => {
    const sheet = MeshBuilder.CreateGround("cape", { width: 1, height: 2, subdivisions: 8 });
    sheet.rotation.x = -Math.PI / 2;
    return rig(paint(sheet.bakeCurrentTransformIntoVertices(), { backFaceCulling: false }), 4).bind(null, 0.3);
  },
  "eight bone influences": () => rig(post(), 8, 8).bind(null, 0.2),
  "bones in uniforms": () => {
    const mesh = post();
    const bend = rig(mesh, 4);
    mesh.skeleton.useTextureToStoreBoneMatrices = false;
    return () => bend(0.35);
  },
  "CPU skinning": () => rig(Object.assign(post(), { computeBonesUsingShaders: false }), 4).bind(null, 0.35),
  "a morph without normal deltas": () => {
    // A quarter turn: normals that did not follow would lie along the surface.
    const target = morph(turned(post({ tessellation: 24 })), (x, y, z) => [y, -x, z]);
    return () => (target.influence = 1);
  },
  "two morphs on a skinned mesh": () => {
    const mesh = post();
    const targets = [morph(mesh, (x, y, z) => [2 * x, y, z]), morph(mesh, (x, y, z) => [x + y * y, y, z])];
    const bend = rig(mesh, 3);
    return () => (bend(0.3), targets.forEach((target) => (target.influence = 0.5)));
  },
  instances: () => {
    const source = moved(turned(box(0.7)), -1);
    const [plain, mirrored] = [1, 0].map((x) => moved(source.createInstance("instance"), x));
    mirrored.scaling.x = -1;
    return () => (plain.position.y = mirrored.position.y = 0.9);
  },
  "thin instances, one of them mirrored": () => {
    const mesh = ball(0.8);
    mesh.material.backFaceCulling = false;
    mesh.thinInstanceSetBuffer(
      "matrix",
      new Float32Array([-1, 0.2].flatMap((x) => [...Matrix.Translation(x, 0, 0).m])),
      16,
      false,
    );
    return () => mesh.thinInstanceSetMatrixAt(1, Matrix.Scaling(-1, 2, 1).multiply(Matrix.Translation(1, 0, 0)));
  },
  "a billboard": (scene) => {
    moved(paint(MeshBuilder.CreatePlane("card", { size: 1.5 })), 0.6).billboardMode = Mesh.BILLBOARDMODE_ALL;
    return () => (scene.activeCamera.alpha += 2.5);
  },
  "solid particles that start in one place": (scene, stage) => {
    const system = new SolidParticleSystem("particles", scene);
    const shape = MeshBuilder.CreateBox("shape", { size: 0.6 });
    system.addShape(shape, 3);
    shape.dispose();
    paint(system.buildMesh());
    const scatter = (spread) => {
      system.particles.forEach((particle, i) => turned(moved(particle, (i - 1) * spread)));
      system.setParticles();
    };
    return () => (scatter(0.5), stage.frame(scene), scatter(1.2));
  },
  updateVerticesData: () => {
    const mesh = turned(post({ updatable: true }));
    return () => editPositions(mesh, (data) => mesh.updateVerticesData("position", data));
  },
  setVerticesData: () => {
    const mesh = turned(post());
    return () => editPositions(mesh, (data) => mesh.setVerticesData("position", data));
  },
  "a raw write and refresh": (scene) => {
    const mesh = turned(post({ updatable: true }));
    return () => {
      const buffer = mesh.getVertexBuffer("position");
      editPositions(mesh, (data) => data.forEach((value, i) => (buffer.getData()[i] = value)));
      scene.getEngine().updateDynamicVertexBuffer(buffer.getBuffer(), buffer.getData());
      OutlineRenderer.for(scene).refresh(mesh);
    };
  },
  "new indices": () => {
    const mesh = ball();
    return () => mesh.updateIndices(mesh.getIndices().slice(0, mesh.getTotalIndices() / 2));
  },
  "another geometry": () => {
    const mesh = ball();
    const other = Object.assign(box(), { isVisible: false });
    return () => other.geometry.applyToMesh(mesh);
  },
  "a level of detail": (scene) => {
    turned(ball()).addLODLevel(5, box(2));
    return () => (scene.activeCamera.radius = 6);
  },
};

for (const [path, options] of Object.entries({ batched: {}, material: { widthMap: true } })) {
  for (const [name, build] of Object.entries(CHANGES)) {
    pixelTest(`the ${path} line follows ${name}`, async (stage) => {
      const { scene } = stage.scene({ width: 160 });
      await expectLineToFollow(stage, scene, build(scene, stage), options, { label: name });
    });
  }
}

pixelTest("the line follows baked vertex animation", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const mesh = post();
  const bend = rig(mesh, 4);
  const poses = [0, 0.35].flatMap(
    (angle) => (bend(angle), mesh.skeleton.prepare(true), [...mesh.skeleton.getTransformMatrices(mesh)]),
  );
  bend(0);
  const manager = (mesh.bakedVertexAnimationManager = new BakedVertexAnimationManager(scene));
  manager.texture = new VertexAnimationBaker(scene, mesh).textureFromBakedVertexData(new Float32Array(poses));
  manager.setAnimationParameters(0, 1, 0, 1);
  await expectLineToFollow(stage, scene, () => (manager.time = 1.5));
});

for (const [path, options] of Object.entries({ batched: {}, material: { widthMap: true } })) {
  pixelTest(`one instance can have its own ${path} line, or none`, async (stage) => {
    const { scene } = stage.scene({ width: 200, distance: 6 });
    const source = moved(paint(MeshBuilder.CreatePlane("card", { size: 0.7 })), -1.8);
    const [, wide, bare] = [-0.6, 0.6, 1.8].map((x) => moved(source.createInstance("instance"), x));
    const ink = OutlineRenderer.for(scene);
    ink.addMesh(wide, { ...LINE, ...options, width: 8 });
    expect(runsAlong(await stage.shoot(scene), 100)).to.deep.equal([8, 8]);
    ink.addMesh(source, { ...LINE, ...options, width: 3 });
    ink.addMesh(bare, false);
    expect(runsAlong(await stage.shoot(scene), 100)).to.deep.equal([3, 3, 3, 3, 8, 8]);
  });
}

pixelTest("one submesh can have its own line, or none", async (stage) => {
  const { scene } = stage.scene({ width: 200, distance: 6 });
  const mesh = Mesh.MergeMeshes([-1.5, 0, 1.5].map((x) => moved(MeshBuilder.CreatePlane("card"), x)));
  mesh.material = Object.assign(new MultiMaterial("multi"), { subMaterials: [flat(scene)] });
  mesh.releaseSubMeshes();
  const [first, second] = [0, 1, 2].map((i) => new SubMesh(0, 0, 12, 6 * i, 6, mesh));
  const ink = OutlineRenderer.for(scene);
  ink.addSubMesh(second, { ...LINE, width: 7, color: "#f20" });
  expect(runsAlong(await stage.shoot(scene), 100)).to.deep.equal([7, 7]);
  ink.addMesh(mesh, { ...LINE, width: 3 });
  ink.addSubMesh(first, false);
  const picture = await stage.shoot(scene);
  expect(runsAlong(picture, 100)).to.deep.equal([7, 7, 3, 3]);
  expect(picture.count((color) => isInk(color) && color[1] === 0x22)).to.be.above(1000);
});

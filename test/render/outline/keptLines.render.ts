import {
  FreeCamera,
  Matrix,
  MeshBuilder,
  RenderTargetTexture,
  TransformNode,
  Vector3,
  Viewport,
} from "@babylonjs/core";
import fc from "fast-check";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ball, box, flat, isInk, LINE, moved, ONE_BY_ONE, OutlineRenderer, paint, rig, turned } from "./kit.js";

const LINES = [{ thinBelow: 90 }, { mode: "object", width: 0.1 }, { mode: "screen", width: 0.03, color: "#e00" }];

/** A scene with each kind of mesh whose line is kept, and the ways in which it can change. */
function world(stage, options) {
  const { scene, camera } = stage.scene({ width: 160, height: 120, distance: 7 });
  const ink = OutlineRenderer.for(scene);
  const model = new TransformNode("model");
  const crate = moved(turned(box(1)), -2, 1);
  const copy = moved(crate.clone("copy"), -2, -1);
  const arm = moved(ball(1), 0, 1);
  const bend = rig(arm, 2);
  const bead = Object.assign(moved(ball(0.5), 2, 1), { parent: model });
  const pebble = moved(ball(0.4), 0, -1);
  const instances = [1, 2, 3].map((x) => moved(pebble.createInstance("pebble"), x, -1));
  const clay = moved(paint(MeshBuilder.CreateBox("clay", { size: 0.6, updatable: true })), -1, 0);
  const meshes = [crate, copy, arm, bead, pebble, clay, ...instances];
  const setLine = (mesh, n) => ink.addMesh(mesh, { ...LINE, ...LINES[n % LINES.length], ...options });
  [crate, copy, arm, bead, pebble, clay].forEach((mesh) => setLine(mesh, 0));
  const second = new FreeCamera("second", new Vector3(0, 4, -6), scene);
  second.setTarget(Vector3.Zero());
  second.viewport = new Viewport(0.5, 0.5, 0.5, 0.5);
  const child = moved(box(0.3), 1.5, 1.5);
  const other = flat(scene, { backFaceCulling: false });

  // One of two meshes that share a material changes it for its own draw.
  let isGhost = false;
  copy.onBeforeRenderObservable.add(() => (crate.material.disableColorWrite = isGhost));
  copy.onAfterRenderObservable.add(() => (crate.material.disableColorWrite = false));

  const any = (n) => meshes[n % meshes.length];
  const changes = {
    nothing() {},
    move: (n) => (any(n).position.z = (n % 7) / 2 - 1),
    turn: (n) => (any(n).rotation.y = n),
    mirror: (n) => (any(n).scaling.x *= -1),
    hide: (n) => (any(n).isVisible = !any(n).isVisible),
    freeze: (n) => (n % 2 ? copy.freezeWorldMatrix(Matrix.Translation(-2, -1, n % 3)) : copy.unfreezeWorldMatrix()),
    moveParent: (n) => (model.position.y = -(n % 3) / 2),
    adopt: (n) => (child.parent = [null, copy, clay, any(n)][n % 4]),
    moveChild: (n) => (child.position.x = n % 4),
    orbit: (n) => (camera.alpha = -Math.PI / 2 + (n % 5) / 4),
    approach: (n) => (camera.radius = [7, 20, 3, 1.2][n % 4]),
    zoom: (n) => (camera.fov = 0.6 + (n % 3) / 5),
    split: (n) => (scene.activeCameras = n % 2 ? [camera, second] : [camera]),
    regroup: (n) => (clay.renderingGroupId = n % 2),
    pose: (n) => bend((n % 9) / 10),
    restyle: (n) => setLine(any(n), n >> 4),
    restyleWhileDrawing: (n) => crate.onAfterRenderObservable.addOnce(() => setLine(crate, n)),
    swapMaterial: (n) => (copy.material = n % 2 ? other : crate.material),
    turnInsideOut: (n) => (crate.material.sideOrientation = n % 3 ? null : 0),
    fadeOut: (n) => (bead.visibility = n % 3 ? 1 : 0.5),
    cut: (n) => (crate.subMeshes[0].indexCount = n % 2 ? 18 : 36),
    knead: (n) => clay.bakeTransformIntoVertices(Matrix.RotationZ(n)),
    becomeLevel: (n) => (n % 2 && !copy.isBlocked ? crate.addLODLevel(5, copy) : crate.removeLODLevel(copy)),
    haunt: (n) => (isGhost = n % 3 === 0),
    switchOff: (n) => (ink.isEnabled = n % 4 > 0),
  };
  return { scene, changes };
}

pixelTest("lines that are kept from frame to frame match lines that are not, whatever changes", async (stage) => {
  const worlds = [world(stage, {}), world(stage, ONE_BY_ONE)];
  const names = Object.keys(worlds[0].changes);
  const steps = fc.sample(fc.tuple(fc.noBias(fc.constantFrom(...names)), fc.noBias(fc.nat(9999))), {
    seed: 5,
    numRuns: 200,
  });
  let inked = 0;
  for (const [i, [name, n]] of steps.entries()) {
    for (const { changes } of worlds) changes[name](n);
    // The first frame meets the change, the second sorts what has moved, and the third reuses it all.
    for (let frame = 0; frame < 3; frame++) {
      let [kept, fresh] = worlds.map(({ scene }) => stage.frame(scene));
      // Only a shader that is still compiling may hold one of them back.
      while (!worlds.every(({ scene }) => scene.isReady())) {
        await new Promise((resume) => setTimeout(resume, 10));
        [kept, fresh] = worlds.map(({ scene }) => stage.frame(scene));
      }
      expect(kept.differences(fresh), `frame ${frame} after step ${i}, ${name}(${n})`).to.equal(0);
      if (kept.count(isInk) > 0) inked++;
    }
  }
  expect(inked).to.be.above(steps.length);
});

pixelTest(
  "a still frame uploads nothing, and a mesh that moves uploads little however many stand still",
  async (stage) => {
    const { scene } = stage.scene();
    const source = box(0.05);
    const meshes = Array.from({ length: 2000 }, (_, i) => moved(source.clone(), (i % 60) / 30 - 1, i / 2000));
    for (const mesh of meshes) OutlineRenderer.for(scene).addMesh(mesh, LINE);
    await stage.shoot(scene);
    const uploadedAfter = (change) => {
      let bytes = 0;
      for (let frame = 0; frame < 3; frame++) {
        change();
        bytes = 0;
        stage.engine.updateTextureData = (_texture, data) => (bytes += data.byteLength);
        stage.frame(scene);
        delete stage.engine.updateTextureData;
      }
      return bytes;
    };

    expect(uploadedAfter(() => {})).to.equal(0);
    const target = new RenderTargetTexture("every other frame", 8, scene);
    Object.assign(target, { refreshRate: 2, renderList: [meshes[0]] });
    scene.customRenderTargets.push(target);
    await stage.shoot(scene);
    const withTarget = [1, 2].map(() => uploadedAfter(() => {}));
    target.dispose();
    const forTwo = uploadedAfter(() => [meshes[0], meshes.at(-1)].forEach((mesh) => (mesh.rotation.y += 0.1)));
    const forAll = uploadedAfter(() => (scene.activeCamera.alpha += 0.01));
    expect(forTwo).to.be.within(1, forAll / 2);
    expect(Math.max(...withTarget)).to.be.within(1, forAll / 2);
  },
);

pixelTest("a scene that is left empty lets go of its lines, and later of their textures", async (stage) => {
  const { scene } = stage.scene();
  const mesh = ball();
  const ink = OutlineRenderer.for(scene);
  ink.addMesh(mesh, LINE);
  await stage.shoot(scene);
  const [{ pass }] = ink.step.passes.held;
  const textures = stage.engine.getLoadedTexturesCache().length;

  mesh.dispose();
  for (let frame = 0; frame < 2; frame++) stage.frame(scene);
  expect(pass.roster.seats.filter(({ stroke }) => stroke).length).to.equal(0);

  for (let frame = 0; frame < 60; frame++) stage.frame(scene);
  expect(stage.engine.getLoadedTexturesCache().length).to.equal(textures - 2);
});

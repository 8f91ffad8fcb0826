import {
  CascadedShadowGenerator,
  Color3,
  Constants,
  DirectionalLight,
  Logger,
  Matrix,
  MeshBuilder,
  MultiMaterial,
  RawTexture,
  ShaderMaterial,
  ShadowGenerator,
  SubMesh,
  TransformNode,
  Vector3,
} from "@babylonjs/core";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ball, beforeAndAfter, box, expectEven, expectEvenLine, flat, isInk, moved, paint, rig } from "./kit.js";

/** Red in the middle of the picture, which only a hull's back faces can put there. */
const redInMiddle = (picture) => picture.at(64, 64)[0];

pixelTest("a mesh that stops writing depth keeps its line, and does not fill with ink", async (stage) => {
  const { scene } = stage.scene();
  const { material } = ball();
  const { bare } = await expectEvenLine(stage, scene);
  material.disableDepthWrite = true;
  expectEven({ bare, inked: await stage.shoot(scene) });
});

pixelTest("no ink shows through a submesh that turns into glass", async (stage) => {
  const { scene } = stage.scene();
  const mesh = box();
  mesh.subMeshes = [];
  for (let face = 0; face < 6; face++) new SubMesh(Number(face === 1), 0, 24, 6 * face, 6, mesh);
  const pane = flat(scene);
  mesh.material = Object.assign(new MultiMaterial("both", scene), { subMaterials: [flat(scene), pane] });
  await expectEvenLine(stage, scene);
  pane.alpha = 0.3;
  expect(redInMiddle(await stage.shoot(scene))).to.equal(0);
  mesh.material.subMaterials[1] = null;
  expect(redInMiddle(await stage.shoot(scene))).to.equal(0);
});

pixelTest("nor through a sibling mesh that is glass, or is hidden in one instance of the model", async (stage) => {
  const { scene } = stage.scene();
  const model = new TransformNode("model");
  const [walls, pane] = [box(), box()];
  const indices = [...walls.getIndices()];
  pane.setIndices(indices.splice(6, 6));
  walls.setIndices(indices);
  walls.parent = pane.parent = model;
  await expectEvenLine(stage, scene);
  pane.material.alpha = 0.3;
  expect(redInMiddle(await stage.shoot(scene))).to.equal(0);

  pane.material.alpha = 1;
  model.instantiateHierarchy();
  model.position.x = 100;
  pane.instances[0].setEnabled(false);
  expect(redInMiddle(await stage.shoot(scene))).to.equal(0);
});

pixelTest("a material's stencil test cuts its line too", async (stage) => {
  const { scene } = stage.scene();
  const portal = paint(moved(MeshBuilder.CreatePlane("portal", { size: 3 }), 1.5), { disableColorWrite: true });
  Object.assign(portal.material.stencil, { enabled: true, opStencilDepthPass: Constants.REPLACE });
  const mesh = Object.assign(ball(), { renderingGroupId: 1 });
  scene.setRenderingAutoClearDepthStencil(1, true, true, false);
  const whole = (await expectEvenLine(stage, scene)).inked;
  Object.assign(mesh.material.stencil, { enabled: true, func: Constants.EQUAL });
  const cut = await stage.shoot(scene);
  expect(cut.count((color, x) => isInk(color) && x < 64)).to.equal(0);
  expect(cut.count(isInk) / whole.count(isInk)).to.be.closeTo(0.5, 0.03);
});

pixelTest("an eye that walks into a thin instance sees the others' lines, and no other ink", async (stage) => {
  const { scene, camera } = stage.scene();
  const mesh = moved(box(1), 0, 0, 1);
  mesh.scaling.setAll(2);
  mesh.thinInstanceAdd([Matrix.Identity(), Matrix.Translation(0, 0, -4)]);
  await expectEvenLine(stage, scene);
  for (camera.radius = 4.5; camera.radius < 7; camera.radius += 0.5) {
    expect(redInMiddle(stage.frame(scene)), `at ${camera.radius}`).to.equal(0);
  }
  await expectEvenLine(stage, scene);

  camera.radius = 4;
  stage.frame(scene);
  mesh.thinInstanceSetMatrixAt(1, Matrix.Translation(0, 0, -2.5));
  expect(redInMiddle(stage.frame(scene))).to.equal(0);
});

pixelTest("a character whose bones carry it over the eye leaves the picture clear", async (stage) => {
  const { scene } = stage.scene();
  const mesh = ball();
  rig(mesh, 4);
  await expectEvenLine(stage, scene);
  mesh.skeleton.bones[0].setPosition(new Vector3(0, -1, -4));
  expect((await stage.shoot(scene)).count(isInk)).to.equal(0);
});

pixelTest(
  "thin instances that no matrix places, as Gaussian splats are, get no line",
  async (stage) => {
    const { scene } = stage.scene();
    const mesh = ball();
    const vertexSource = "attribute vec3 position; void main() { gl_Position = vec4(position * 0.5, 1.0); }";
    const fragmentSource = "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }";
    mesh.material = new ShaderMaterial("own", scene, { vertexSource, fragmentSource }, { attributes: ["position"] });
    mesh.thinInstanceAddSelf();
    const { bare, inked } = await beforeAndAfter(stage, scene);
    expect(inked.differences(bare)).to.equal(0);
  },
  { only: "webgl2" },
);

pixelTest(
  "a cut-out whose shadows use up the varyings still gets its line",
  async (stage) => {
    const { scene } = stage.scene();
    const mesh = Object.assign(ball(), { receiveShadows: true });
    const diffuseTexture = RawTexture.CreateRGBATexture(new Uint8Array([0, 255, 0, 255]), 1, 1, scene);
    diffuseTexture.hasAlpha = true;
    paint(mesh, { diffuseTexture, disableLighting: false, specularColor: Color3.Black() });
    for (const Generator of [CascadedShadowGenerator, ShadowGenerator]) {
      new Generator(16, new DirectionalLight("sun", new Vector3(0, -1, 1), scene)).addShadowCaster(mesh);
    }
    await expectEvenLine(stage, scene);

    // With too few even then, the ink is left out and the frame survives.
    const errors = [];
    const [caps, { maxVaryingVectors }, logError] = [stage.engine.getCaps(), stage.engine.getCaps(), Logger.Error];
    Logger.Error = (message) => errors.push(message);
    caps.maxVaryingVectors = 6;
    const { bare, inked } = await beforeAndAfter(stage, scene, { wobble: true });
    Logger.Error = logError;
    caps.maxVaryingVectors = maxVaryingVectors;
    expect(inked.differences(bare)).to.equal(0);
    expect(errors[0]).to.contain("varyings");
  },
  { only: "webgpu" },
);

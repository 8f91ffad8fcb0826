import { Color3, StandardMaterial } from "@babylonjs/core";
import { OutlineRenderer } from "../../../src/outline/outlineRenderer.js";
import { measureInk } from "../support/inkMeasure.js";
import { expect } from "../support/pixelTest.js";

export { isBody, isInk } from "../support/inkMeasure.js";
export { OutlineRenderer };

export const LINE = { width: 6, color: "#f00", thinBelow: 0 };

/** An unlit material, green unless told otherwise. */
export function flat(scene, properties = {}) {
  return Object.assign(new StandardMaterial("flat", scene), {
    disableLighting: true,
    emissiveColor: Color3.Green(),
    ...properties,
  });
}

export function paint(mesh, properties = {}) {
  mesh.material = flat(mesh.getScene(), properties);
  return mesh;
}

/** Pictures of a scene before and after its meshes get a line. */
export async function beforeAndAfter(stage, scene, options = {}, meshes = scene.meshes) {
  const ink = OutlineRenderer.for(scene);
  for (const mesh of scene.meshes) ink.removeMesh(mesh);
  const bare = await stage.shoot(scene);
  for (const mesh of meshes) ink.addMesh(mesh, { ...LINE, ...options });
  return { bare, inked: await stage.shoot(scene), ink };
}

/** Holds two pictures to the ink measure. */
export function expectEven({ bare, inked }, { width = LINE.width, blot = 0.005, label = "" } = {}) {
  const measure = measureInk(bare, inked, width);
  const holds = measure.body > 30 && measure.missing <= 0.01 && measure.spill <= 0.01 && measure.blot <= blot;
  if (!holds) void inked.save(`failed-${label.replace(/\W+/g, "-")}`);
  expect(holds, `${label} ${JSON.stringify(measure)}`).to.equal(true);
}

/** Gives every mesh the test line, and holds the picture to the ink measure. */
export async function expectEvenLine(stage, scene, limits = {}, options = {}) {
  const pictures = await beforeAndAfter(stage, scene, options);
  expectEven(pictures, limits);
  return pictures;
}

/** How many draw calls one frame makes. */
export function countDraws(stage, scene) {
  const before = stage.engine._drawCalls.current;
  stage.frame(scene);
  return stage.engine._drawCalls.current - before;
}

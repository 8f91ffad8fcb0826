import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { jest } from "@jest/globals";
import { OutlineRenderer } from "../../../src/outline/outlineRenderer.js";
import { MOST_TEXELS } from "../../../src/outline/store/dataTexture.js";
import { MOST_TRIANGLES } from "../../../src/outline/store/shape.js";

Logger.LogLevels = Logger.ErrorLogLevel;

let scene, mesh, ink;

beforeEach(() => {
  scene = new Scene(new NullEngine());
  new FreeCamera("camera", new Vector3(0, 0, -5), scene);
  mesh = Object.assign(CreateBox("crate", {}, scene), { material: new StandardMaterial("material", scene) });
  ink = OutlineRenderer.for(scene);
});

afterEach(() => scene.getEngine().dispose());

async function render() {
  await scene.whenReadyAsync();
  scene.render();
}

test("only a scene has a renderer", () => {
  for (const other of [undefined, mesh, scene.getEngine()])
    expect(() => OutlineRenderer.for(other)).toThrow("takes a Scene");
});

test("a scene has one renderer, until that is disposed", () => {
  expect(OutlineRenderer.for(scene)).toBe(ink);
  expect(OutlineRenderer.for(new Scene(scene.getEngine()))).not.toBe(ink);
  ink.dispose();
  expect(OutlineRenderer.for(scene)).not.toBe(ink);
  expect(() => ink.addMesh(mesh)).toThrow("has been disposed");
});

test("a mesh that found the heap full is told so once, and gets its line from a later refresh", async () => {
  const error = jest.spyOn(Logger, "Error").mockImplementation(() => {});
  ink.store.heap.end = MOST_TEXELS;
  ink.addMesh(mesh);
  await render();
  await render();
  expect(error.mock.calls).toEqual([[expect.stringContaining("255 MiB")]]);
  error.mockRestore();
  ink.store.heap.end = 0;
  ink.refresh(mesh);
  await render();
  expect(ink.hullBytes).toBeGreaterThan(0);
});

test("a line is added, replaced and removed", () => {
  ink.addMesh(mesh, { width: 5 });
  ink.addMesh(mesh, { color: "#f00" });
  expect([ink.hasMesh(mesh), ink.optionsOf(mesh).width]).toEqual([true, 2]);
  ink.removeMesh(mesh);
  expect([ink.hasMesh(mesh), ink.optionsOf(mesh)]).toEqual([false, undefined]);
});

test.each(Object.entries({ pixels: 2, screen: 0.002, world: 0.01, object: 0.01, scale: 0.05 }))(
  "mode %s has its own default width",
  (mode, width) => {
    ink.addMesh(mesh, { mode });
    expect(ink.optionsOf(mesh).width).toBe(width);
  },
);

test.each([
  [{ widht: 2 }, /"widht" \(did you mean "width"\?\)/],
  [{ width: -1 }, /"width" takes a number from 0/],
  [{ fade: { start: 9, end: 3 } }, /"fade.end" takes at least "start"/],
])("%j is refused by name, and changes nothing", (options, message) => {
  ink.addMesh(mesh, { width: 7 });
  expect(() => ink.addMesh(mesh, options)).toThrow(message);
  expect(ink.optionsOf(mesh).width).toBe(7);
});

test("a mesh that is disposed, foreign or no mesh is refused", () => {
  const foreign = CreateBox("foreign", {}, new Scene(scene.getEngine()));
  mesh.dispose();
  expect(() => ink.addMesh(mesh)).toThrow('"crate" has been disposed');
  expect(() => ink.addMesh(foreign)).toThrow('"foreign" belongs to another scene');
  expect(() => ink.addMesh(scene.activeCamera)).toThrow("Only a mesh");
});

test("a clone has a line of its own, and shares the hull until the last of them goes", async () => {
  ink.addMesh(mesh, { width: 7 });
  await render();
  const bytes = ink.hullBytes;
  const clone = mesh.clone("clone");
  ink.addMesh(mesh, { width: 3 });
  await render();
  expect([ink.optionsOf(clone).width, ink.hullBytes]).toEqual([7, bytes]);
  expect(bytes).toBeGreaterThan(0);
  mesh.dispose();
  expect([ink.hasMesh(mesh), ink.hullBytes]).toEqual([false, bytes]);
  ink.removeMesh(clone);
  expect(ink.hullBytes).toBe(0);
});

test("the scene and the geometry are left as they were", async () => {
  const state = () => [
    scene.meshes.length,
    scene.materials.length,
    scene.textures.length,
    Object.getOwnPropertyNames(mesh.geometry).join(),
  ];
  await render();
  const before = state();
  ink.addMesh(mesh);
  await render();
  ink.removeMesh(mesh);
  expect(state()).toEqual(before);
});

test("a mesh past the triangle limit is refused once, by name, and the scene goes on", async () => {
  const error = jest.spyOn(Logger, "Error").mockImplementation(() => {});
  const giant = Object.assign(CreateBox("giant", {}, scene), { material: mesh.material });
  giant.subMeshes[0].indexCount = 3 * (MOST_TRIANGLES + 1);
  for (const each of [giant, mesh]) ink.addMesh(each);
  await render();
  await render();
  expect(error.mock.calls).toEqual([[expect.stringMatching(/"giant" gets no outline: it has 4000001 triangles/)]]);
  expect(ink.hullBytes).toBeGreaterThan(0);
  error.mockRestore();
});

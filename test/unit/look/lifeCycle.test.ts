import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { build } from "esbuild";
import fc from "fast-check";
import { applyToon, OutlineRenderer } from "../../../src/index.js";
import { box, createScene, mark, marksOf, PLAIN } from "./support.js";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");
const pause = () => new Promise((resume) => setTimeout(resume));

async function collect() {
  // Babylon lets go of some things on a timer, and a WeakRef holds its target to the end of the task.
  await new Promise((resume) => setTimeout(resume, 20));
  gc();
}

function render(scene) {
  scene.getEngine().beginFrame();
  scene.render();
  scene.getEngine().endFrame();
}

test("a disposed mesh can be collected, whether it was inked last or after another", async () => {
  const scene = createScene();
  const { material } = box(scene);
  const look = applyToon(scene);
  const gone = [1, 2].map(() => new WeakRef(box(scene, "gone", material)));
  await scene.whenReadyAsync();
  for (let i = 0; i < 3; i++) render(scene);

  gone.forEach((mesh) => mesh.deref().dispose());
  render(scene);
  await collect();

  expect(gone.map((mesh) => mesh.deref()?.name)).toEqual([undefined, undefined]);
  expect(look.isDisposed).toBe(false);
});

test("a disposed scene can be collected while its look is held", async () => {
  const scene = new WeakRef(createScene());
  box(scene.deref());
  box(scene.deref(), "bare", null);
  const look = applyToon(scene.deref());
  await scene.deref().whenReadyAsync();
  render(scene.deref());

  scene.deref().dispose();
  // Babylon remembers the last material that it drew with.
  const next = createScene();
  box(next);
  await next.whenReadyAsync();
  render(next);
  await collect();

  expect([look.isDisposed, !!scene.deref()]).toEqual([true, false]);
});

test("a width map that the library loaded goes with the last line that names it", () => {
  const scene = createScene();
  const ink = OutlineRenderer.for(scene);
  const mesh = box(scene);
  ink.addMesh(mesh, { widthMap: { texture: "a.png" } });
  const clone = mesh.clone();
  const loaded = () => (render(scene), render(scene), scene.textures.map(({ name }) => name));
  expect(loaded()).toEqual(["a.png"]);
  ink.addMesh(mesh, { widthMap: { texture: "b.png" } });
  expect(loaded()).toEqual(["a.png", "b.png"]);
  clone.dispose();
  expect(loaded()).toEqual(["b.png"]);
  ink.removeMesh(mesh);
  expect(loaded()).toEqual([]);
});

test("the heap is flat over 10,000 cycles of create, apply, render and dispose", async () => {
  // In a process of its own: a Jest worker's heap also holds what earlier test files left, and drifts by megabytes.
  const outfile = "test-output/cycles.mjs";
  await build({ entryPoints: ["test/unit/look/cycles.ts"], bundle: true, format: "esm", platform: "node", outfile });
  // The optimising compiler's own data would grow by as much as a leak.
  const flags = ["--expose-gc", "--no-flush-bytecode", "--no-opt", "--single-threaded-gc"];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, outfile]);

  // The smallest object that a cycle could leave behind, with its entry in a map, is larger than this.
  expect(parseFloat(stdout.trim().split("\n").at(-1))).toBeLessThan(40);
});

test("disposal works in any order, at any point of loading", async () => {
  const parts = ["mesh", "instance", "material", "geometry", "look", "ink", "scene", "engine"];
  const orders = fc.shuffledSubarray(parts, { minLength: parts.length });
  const property = fc.asyncProperty(orders, fc.nat(2), async (order, stepsOfLoading) => {
    const engine = new NullEngine();
    const scene = new Scene(engine);
    new FreeCamera("camera", new Vector3(0, 0, -5), scene);
    // Dense enough to be simplified in the background.
    const mesh = Object.assign(CreateSphere("ball", { segments: 16 }, scene), { material: box(scene).material });
    const instance = mesh.createInstance("instance");
    const look = applyToon(scene, { ramp: "ramp.png", inflate: 0.1, outline: { widthMap: { texture: "width.png" } } });
    const { material, geometry } = mesh;
    const all = { mesh, instance, material, geometry, look, ink: OutlineRenderer.for(scene), scene, engine };
    if (stepsOfLoading > 0) scene.isReady();
    if (stepsOfLoading > 1) await scene.whenReadyAsync();

    for (const name of order) {
      if (!scene.isDisposed) render(scene);
      all[name].dispose();
    }
    await pause();

    expect([look.isDisposed, all.ink.hullBytes, scene.textures.length]).toEqual([true, 0, 0]);
  });
  await fc.assert(property, { seed: 8, numRuns: 40 });
});

test("a look applied while shaders are loading stays out of the shader that other materials share", async () => {
  // An engine of its own has no shader ready.
  const scene = new Scene(new NullEngine());
  new FreeCamera("camera", new Vector3(0, 0, -5), scene);
  const [covered, other] = [box(scene), box(scene)];
  scene.isReady();
  applyToon(covered);
  await scene.whenReadyAsync();
  scene.getEngine().currentRenderPassId = scene.activeCamera.renderPassId;
  expect([covered, other].map(({ subMeshes }) => /toon/.test(subMeshes[0].effect.fragmentSourceCode))).toEqual([
    true,
    false,
  ]);
});

test("two scenes stay apart", () => {
  const meshes = [1, 2].map(() => box(createScene()));
  const looks = meshes.map((mesh, i) => applyToon(mesh.getScene(), mark(2 + i)));
  looks[0].set(mark(5));
  expect(meshes.map(marksOf).flat()).toEqual([5, 5, 3, 3]);
  looks[0].dispose();
  expect(marksOf(meshes[0])).toEqual(PLAIN);
  meshes[0].getScene().dispose();
  expect([marksOf(meshes[1]), looks[1].isDisposed]).toEqual([[3, 3], false]);
});

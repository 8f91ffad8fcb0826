// Prints how many bytes a cycle of create, apply, render and dispose leaves on the heap. It needs --expose-gc.
import { getHeapStatistics } from "node:v8";
import { setTimeout as pause } from "node:timers/promises";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { applyToon } from "../../../src/index.js";

const engine = new NullEngine();
// Babylon's map of geometries keeps a key for each one that it has ever had.
const scene = new Scene(engine, { useGeometryUniqueIdsMap: false });
const box = () => Object.assign(CreateBox("box"), { material: new StandardMaterial("box") });
new FreeCamera("camera", new Vector3(0, 0, -5));
applyToon(scene);
box();
await scene.whenReadyAsync();

function render() {
  engine.beginFrame();
  scene.render();
  engine.endFrame();
}

async function heapAfter(cycles) {
  for (let i = 0; i < cycles; i++) {
    const mesh = box();
    const look = applyToon(mesh, { bands: 1 + (i % 4), outline: { width: 1 + (i % 997) / 100 } });
    render();
    if (i % 2) look.dispose();
    mesh.dispose(false, true);
    if (i % 100 === 0) await pause();
  }
  // Babylon lets go of an effect on a timer, then at the end of a frame, then on a timer again.
  for (let round = 0; round < 4; round++) {
    await pause(20);
    render();
    globalThis.gc();
  }
  return getHeapStatistics().used_heap_size;
}

const before = await heapAfter(3000);
console.log(((await heapAfter(10_000)) - before) / 10_000);
engine.dispose();

import {
  type AbstractEngine,
  Constants,
  DirectionalLight,
  FreeCamera,
  HemisphericLight,
  MeshBuilder,
  PBRMaterial,
  RawCubeTexture,
  Scene,
  SphericalPolynomial,
  StandardMaterial,
  Vector3,
} from "@babylonjs/core";
import { applyToon } from "../../src/index.js";
import { contenderOf } from "./babylonRig.js";
import { type Effort, median, race } from "./timing.js";

/** Enough layers that the time is the fragment shader's and not the frame's. */
const LAYERS = 16;

function screenFiller(engine: AbstractEngine, isPbr: boolean, hasSun: boolean) {
  const scene = new Scene(engine);
  new FreeCamera("camera", new Vector3(0, 0, -1.3), scene).minZ = 0.1;
  new HemisphericLight("sky", Vector3.Up(), scene).intensity = hasSun ? 0.5 : 1;
  if (hasSun) new DirectionalLight("sun", new Vector3(1, -1, 1), scene);
  const material = isPbr
    ? Object.assign(new PBRMaterial("pbr", scene), { metallic: 0, roughness: 0.5 })
    : new StandardMaterial("standard", scene);
  material.depthFunction = Constants.ALWAYS;
  if (isPbr) {
    const faces = Array.from({ length: 6 }, (_, face) =>
      new Uint8Array(128 * 128 * 4).map((_, i) => 40 * face + (i % 50)),
    );
    scene.environmentTexture = new RawCubeTexture(scene, faces, 128, undefined, undefined, true);
    scene.environmentTexture.sphericalPolynomial = new SphericalPolynomial();
  }
  for (let layer = 0; layer < LAYERS; layer++)
    MeshBuilder.CreateSphere("ball", { diameter: 2.3, segments: 16 }, scene).material = material;
  return scene;
}

/** The default look's cost against the plain material's, where it fills the screen. */
export async function compareSurfaces(engine: AbstractEngine, effort: Effort) {
  const lines = [];
  for (const [isPbr, hasSun] of [
    [false, false],
    [false, true],
    [true, false],
    [true, true],
  ]) {
    const name = `${isPbr ? "PBR with an environment" : "StandardMaterial"}, under a sky${hasSun ? " and a sun" : ""}`;
    const scenes = [screenFiller(engine, isPbr, hasSun), screenFiller(engine, isPbr, hasSun)];
    applyToon(scenes[1], { outline: false });
    const [plain, toon] = scenes.map((scene) => contenderOf(scene, () => scene.whenReadyAsync()));
    const times = await race({ plain, toon }, effort);
    const ratio = median(times.toon.map((time, round) => time / times.plain[round]));
    lines.push(
      `Default look against ${name}: ${ratio.toFixed(2)}× (plain ${median(times.plain).toFixed(2)} ms for ${LAYERS} layers)`,
    );
    for (const scene of scenes) scene.dispose();
  }
  return lines.join("\n");
}

/** How `applyToon` scales with the number of meshes. */
export function compareSetUp(engine: AbstractEngine) {
  const timeFor = (count: number) => {
    const scene = new Scene(engine);
    const materials = Array.from({ length: 50 }, () => new StandardMaterial("material", scene));
    for (let i = 0; i < count; i++) MeshBuilder.CreateBox("box", {}, scene).material = materials[i % 50];
    const start = performance.now();
    applyToon(scene);
    const time = performance.now() - start;
    scene.dispose();
    return time;
  };
  const [few, many] = [1000, 10_000].map((count) => median([count, count, count].map(timeFor)));
  return `applyToon: ${few.toFixed(1)} ms on 1,000 meshes, ${many.toFixed(1)} ms on 10,000 (${(many / few).toFixed(1)}×)`;
}

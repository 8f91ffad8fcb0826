import {
  Camera,
  Color3,
  DirectionalLight,
  FreeCamera,
  HemisphericLight,
  ImportMeshAsync,
  Vector3,
} from "@babylonjs/core";
import { registerMToon } from "../../../src/mtoon/index.js";
import type { Stage } from "../support/stage.js";
import { CELL } from "./files.js";

const wave = (turns: number) => 0.55 + 0.35 * Math.sin(2 * Math.PI * turns);

/** Smooth pictures that tile, as stored values. No two channels are alike, and none is its own mirror image. */
export const PAINTS = [
  (u, v) => [wave(u), wave(v), wave(u + v)],
  (u, v) => [wave(v + 0.1), wave(u - v), wave(u + 0.4)],
];

/** A picture as a data URL. */
export function imageOf(paint: (u: number, v: number) => number[], size = 64) {
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const texels = Array.from({ length: size * size }, (_, i) => {
    const [r, g, b, a = 1] = paint(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size);
    return [r, g, b, a].map((value) => value * 255);
  });
  canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(texels.flat()), size), 0, 0);
  return canvas.toDataURL();
}

/** In glTF's axes, with linear colours. */
export const SUN = { toward: new Vector3(0.6, 0.5, 0.4).normalize(), color: [0.7, 0.65, 0.6] };
export const SKY = { color: [0.25, 0.25, 0.3], ground: [0.1, 0.05, 0.05] };
export const EYE_DISTANCE = 30;

/** A lit scene, seen from glTF's +z without perspective, with `pixels` for each ball of a grid. */
export function gridScene(stage: Stage, columns: number, rows: number, { pixels = 48, isRightHanded = false } = {}) {
  const { scene, camera: first } = stage.scene({ width: columns * pixels, height: rows * pixels });
  first.dispose();
  scene.useRightHandedSystem = isRightHanded;
  scene.animationsEnabled = false;
  const camera = new FreeCamera("camera", new Vector3(0, 0, EYE_DISTANCE), scene);
  camera.setTarget(Vector3.Zero());
  const [right, top] = [(columns * CELL) / 2, (rows * CELL) / 2];
  Object.assign(camera, {
    mode: Camera.ORTHOGRAPHIC_CAMERA,
    maxZ: 100,
    orthoLeft: -right,
    orthoRight: right,
    orthoBottom: -top,
    orthoTop: top,
  });
  const sun = new DirectionalLight("sun", SUN.toward.multiplyByFloats(isRightHanded ? -1 : 1, -1, -1), scene);
  sun.diffuse = Color3.FromArray(SUN.color);
  const sky = new HemisphericLight("sky", Vector3.Up(), scene);
  sky.diffuse = Color3.FromArray(SKY.color);
  sky.groundColor = Color3.FromArray(SKY.ground);
  return { scene, camera, sun, sky };
}

/** A file as a user would pick it. */
export function fileOf(bytes: Uint8Array) {
  registerMToon();
  return new File([bytes], "model.vrm");
}

export const load = (scene, bytes: Uint8Array) => ImportMeshAsync(fileOf(bytes), scene);

/** Lets exactly this much of the scene's time pass, and takes its picture. */
export async function shootAfter(stage: Stage, scene, seconds: number) {
  scene.animationsEnabled = false;
  await stage.shoot(scene);
  Object.assign(scene, {
    animationsEnabled: true,
    useConstantAnimationDeltaTime: true,
    animationTimeScale: seconds / 0.016,
  });
  const picture = stage.frame(scene);
  scene.animationsEnabled = false;
  return picture;
}

// The reference preset unlitOutline: the flat colour, inside a scaled hull.
// Paste it into https://playground.babylonjs.com while `npm start` runs, or point TOON_URL at your own copy.
const TOON_URL = "http://127.0.0.1:8000/babylon-toon.umd.js";

export const createScene = async function () {
  if (!globalThis.BABYLONTOON) await BABYLON.Tools.LoadScriptAsync(TOON_URL);

  const scene = new BABYLON.Scene(engine);
  scene.clearColor = BABYLON.Color4.FromHexString("#fbf3e4ff");
  new BABYLON.ArcRotateCamera("camera", -Math.PI / 2, 1.25, 2, BABYLON.Vector3.Zero(), scene).attachControl(
    canvas,
    true,
  );
  scene.activeCamera.minZ = 0.1;
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(1, -1, 1), scene);

  const ball = BABYLON.MeshBuilder.CreateSphere("ball", { diameter: 1 }, scene);
  ball.material = new BABYLON.StandardMaterial("coat", scene);
  ball.material.diffuseColor = BABYLON.Color3.FromHexString("#f5893a");

  BABYLONTOON.applyToon(scene, { preset: "unlitOutline" });

  return scene;
};

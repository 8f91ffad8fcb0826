// A first look: one call shades and outlines the whole scene.
// Paste it into https://playground.babylonjs.com while `npm start` runs, or point TOON_URL at your own copy.
const TOON_URL = "http://127.0.0.1:8000/babylon-toon.umd.js";

export const createScene = async function () {
  if (!globalThis.BABYLONTOON) await BABYLON.Tools.LoadScriptAsync(TOON_URL);

  const scene = new BABYLON.Scene(engine);
  scene.clearColor = BABYLON.Color4.FromHexString("#fbf3e4ff");
  new BABYLON.ArcRotateCamera("camera", -Math.PI / 2, 1.25, 7, BABYLON.Vector3.Zero(), scene).attachControl(
    canvas,
    true,
  );
  new BABYLON.HemisphericLight("sky", new BABYLON.Vector3(-0.5, 1, -0.5), scene);

  const knot = BABYLON.MeshBuilder.CreateTorusKnot("knot", { radius: 1, tube: 0.35, radialSegments: 128 }, scene);
  knot.material = new BABYLON.StandardMaterial("coat", scene);
  knot.material.diffuseColor = BABYLON.Color3.FromHexString("#f5893a");

  const look = BABYLONTOON.applyToon(scene);
  // Change it at any time. Try `preset: "comic"`, or `bands: 2`.
  look.set({ outline: { width: 3 } });

  return scene;
};

// Toon shading as a node graph. Call `knot.material.edit()` to open it in the Node Material Editor.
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
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(1, -1, 1), scene);

  const knot = BABYLON.MeshBuilder.CreateTorusKnot("knot", { radius: 1, tube: 0.35, radialSegments: 128 }, scene);
  knot.material = BABYLONTOON.createToonNodeMaterial("coat", scene, { bands: 3, color: "#f5893a" });

  // The graph does the shading. The look adds the line.
  BABYLONTOON.applyToon(knot, { outline: { width: 3 } });

  return scene;
};

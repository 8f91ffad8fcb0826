// A selection outline, without toon shading. Click a shape to select it.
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

  const ball = BABYLON.MeshBuilder.CreateSphere("ball", { diameter: 2 }, scene);
  const box = BABYLON.MeshBuilder.CreateBox("box", { size: 1.5 }, scene);
  ball.position.set(-0.6, 0, 1);
  box.position.set(0.7, 0, -1);

  const ink = BABYLONTOON.OutlineRenderer.for(scene);
  let selected;
  function select(mesh) {
    if (selected) ink.removeMesh(selected);
    selected = mesh;
    // X-ray shows the part of the line that other things hide.
    if (mesh) ink.addMesh(mesh, { width: 4, color: "#ff7a00", xray: { color: "#2fa7b8" } });
  }
  select(ball);
  scene.onPointerObservable.add(({ pickInfo }) => select(pickInfo.pickedMesh), BABYLON.PointerEventTypes.POINTERTAP);

  return scene;
};

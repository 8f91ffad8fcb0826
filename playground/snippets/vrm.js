// A VRM avatar, shaded and outlined as its author made it.
// Paste it into https://playground.babylonjs.com while `npm start` runs, or point TOON_URL at your own copy.
const TOON_URL = "http://127.0.0.1:8000/babylon-toon.umd.js";
const AVATAR_URL = "https://raw.githubusercontent.com/vrm-c/vrm-specification/master/samples/Seed-san/vrm/Seed-san.vrm";

export const createScene = async function () {
  if (!globalThis.BABYLONTOON) await BABYLON.Tools.LoadScriptAsync(TOON_URL);

  const scene = new BABYLON.Scene(engine);
  scene.clearColor = BABYLON.Color4.FromHexString("#fbf3e4ff");
  new BABYLON.ArcRotateCamera("camera", Math.PI / 2, 1.45, 2.6, new BABYLON.Vector3(0, 0.9, 0), scene).attachControl(
    canvas,
    true,
  );
  scene.activeCamera.minZ = 0.1;
  new BABYLON.DirectionalLight("sun", new BABYLON.Vector3(-1, -1, -1), scene);

  BABYLONTOON.registerMToon();
  let isVrm0 = false;
  const onParsed = ({ json }) => (isVrm0 = !!json.extensions?.VRM);
  const { meshes } = await BABYLON.ImportMeshAsync(AVATAR_URL, scene, { pluginOptions: { gltf: { onParsed } } });
  // A VRM 0 avatar faces the other way.
  if (isVrm0) meshes[0].rotate(BABYLON.Axis.Y, Math.PI);

  return scene;
};

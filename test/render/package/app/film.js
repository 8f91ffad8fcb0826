async function open(fileName, babylon, backend) {
  const { ImportMeshAsync, ArcRotateCamera, Color4, Engine, HemisphericLight, Scene, Vector3, WebGPUEngine } = babylon;
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  document.body.append(canvas);
  const engine = backend === "webgpu" ? new WebGPUEngine(canvas, { antialias: false }) : new Engine(canvas, false);
  await engine.initAsync?.();
  const scene = new Scene(engine);
  scene.clearColor = new Color4(0, 0, 1, 1);
  new ArcRotateCamera("camera", Math.PI / 2, Math.PI / 2, 3.6, Vector3.Zero(), scene);
  new HemisphericLight("sky", new Vector3(1, 1, 0), scene);
  await ImportMeshAsync(fileName, scene);

  async function takePicture() {
    await scene.whenReadyAsync();
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    const context = new OffscreenCanvas(128, 128).getContext("2d");
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(0, 0, 128, 128).data];
  }

  return { scene, takePicture };
}

/** Opens a .vrm, and returns its RGBA pixels. */
export async function showVrm(babylon, { registerMToon }, backend) {
  registerMToon();
  return (await open("ball.vrm", babylon, backend)).takePicture();
}

/** What a user's page does with the library. Returns the RGBA pixels of each step. */
export async function film(babylon, { applyToon }, backend) {
  const { scene, takePicture } = await open("capsule.gltf", babylon, backend);
  const [animation] = scene.animationGroups;
  animation.pause();

  function shoot(progress) {
    animation.goToFrame(progress * animation.to);
    return takePicture();
  }

  const plain = { upright: await shoot(0), bent: await shoot(1) };
  const look = applyToon(scene, { outline: { width: 4, color: "#ff0000" } });
  const toon = { upright: await shoot(0), bent: await shoot(1) };
  look.dispose();
  return { plain, toon, restored: await shoot(1) };
}

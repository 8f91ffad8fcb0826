// Runs in a page or in a worker, after Babylon's global script.
import * as B from "@babylonjs/core";
import { applyToon, createToonNodeMaterial, OutlineRenderer, registerToon } from "../../../../src/index.js";
import { Stage } from "../../support/stage.js";

const SIZE = { width: 192, height: 96, distance: 4 };
const LINE = { width: 4, color: "#f00", thinBelow: 0 };

async function createStage(backend) {
  const canvas = globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
  const engine = backend === "webgl2" ? new B.Engine(canvas, false) : new B.WebGPUEngine(canvas, { antialias: false });
  await engine.initAsync?.();
  return new Stage(backend, engine);
}

function createEmptyScene(stage) {
  const { scene } = stage.scene(SIZE);
  new B.HemisphericLight("sky", new B.Vector3(0.3, 1, -0.2), scene);
  return scene;
}

/** A row of plain meshes, and a function that makes them toon with a texture, a submesh line and instance lines. */
function createRow(stage, imageUrl?) {
  const scene = createEmptyScene(stage);
  const meshes = [B.CreateSphere, B.CreateBox, B.CreateSphere, B.CreateSphere].map((create, i) =>
    Object.assign(create(`mesh${i}`, { segments: 8 }, scene), { position: new B.Vector3(1.5 * i - 2.25, -0.7, 0) }),
  );
  meshes[0].material = new B.StandardMaterial("standard", scene);
  meshes[1].material = meshes[0].material;
  meshes[1].subdivide(2);
  meshes[1].rotation.set(0.5, 0.6, 0);
  meshes[2].material = Object.assign(new B.PBRMetallicRoughnessMaterial("pbr", scene), { metallic: 0 });
  const instances = [0, 1, 2].map((i) =>
    Object.assign(meshes[0].createInstance(`instance${i}`), { position: new B.Vector3(1.5 * i - 2.25, 0.8, 0) }),
  );
  function makeToon() {
    const texels = new Uint8Array([0, 90, 0, 255, 255, 255, 0, 255]);
    const ramp = B.RawTexture.CreateRGBATexture(texels, 2, 1, scene, false, false, B.Texture.NEAREST_SAMPLINGMODE);
    const texture = imageUrl ? new B.Texture(imageUrl, scene) : ramp;
    applyToon(meshes, { ramp, outline: LINE });
    const ink = OutlineRenderer.for(scene);
    ink.addSubMesh(meshes[1].subMeshes[1], { ...LINE, color: "#f0f" });
    ink.addMesh(meshes[2], { ...LINE, width: 8, widthMap: { texture, channel: "g" } });
    ink.addMesh(instances[0], { ...LINE, color: "#fff" });
    ink.addMesh(instances[1], false);
  }
  return { scene, meshes, makeToon };
}

const pixelsOf = async (stage, scene) => [...(await stage.shoot(scene)).image.data];

function halfGreenImage() {
  const context = document.createElement("canvas").getContext("2d");
  context.fillStyle = "#008000";
  context.fillRect(0, 0, 300, 150);
  return context.canvas.toDataURL();
}

globalThis.app = {
  async draw(backend) {
    const stage = await createStage(backend);
    const { scene, makeToon } = createRow(stage);
    makeToon();
    return pixelsOf(stage, scene);
  },

  async save(backend) {
    const stage = await createStage(backend);
    const { scene, meshes, makeToon } = createRow(stage, halfGreenImage());
    makeToon();
    const graph = Object.assign(meshes[3].clone("graph"), { material: createToonNodeMaterial("graph", scene) });
    graph.position.y = 0.8;
    const pixels = await pixelsOf(stage, scene);
    const saved = [B.SceneSerializer.Serialize(scene), B.SceneSerializer.SerializeMesh([...meshes, graph])];
    return { pixels, files: saved.map((each) => JSON.stringify(each)) };
  },

  async load(backend, [wholeScene, meshes]) {
    registerToon();
    const stage = await createStage(backend);
    // A saved graph does not say which language it is in.
    B.NodeMaterial.UseNativeShaderLanguageOfEngine = true;
    const scene = createEmptyScene(stage);
    await B.ImportMeshAsync(new File([meshes], "meshes.babylon"), scene);
    const imported = await pixelsOf(stage, scene);
    const loaded = await B.LoadSceneAsync(new File([wholeScene], "scene.babylon"), stage.engine);
    return [imported, await pixelsOf(stage, loaded)];
  },

  async exportGltf() {
    const stage = await createStage("webgl2");
    const { scene, makeToon } = createRow(stage);
    async function exported() {
      const { files } = await B.GLTF2Export.GLTFAsync(scene, "row");
      return { ...JSON.parse(files["row.gltf"]), bytes: [...new Uint8Array(await files["row.bin"].arrayBuffer())] };
    }
    const plain = await exported();
    makeToon();
    const before = await stage.shoot(scene);
    return { plain, toon: await exported(), changedPixels: (await stage.shoot(scene)).differences(before) };
  },
};

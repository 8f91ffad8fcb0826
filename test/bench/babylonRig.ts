import {
  type AbstractEngine,
  Bone,
  Engine,
  FreeCamera,
  HemisphericLight,
  Matrix,
  Mesh,
  Quaternion,
  Scene,
  Skeleton,
  StandardMaterial,
  Vector3,
  VertexData,
  WebGPUEngine,
} from "@babylonjs/core";
import { OutlineRenderer } from "../../src/index.js";
import { eyeAt, type Plan } from "./scenes.js";
import { bendOf, BONE_LENGTH, BONES, type Shape } from "./shapes.js";
import { type Contender, createCanvas } from "./timing.js";

export async function createEngine(backend: string, antialias = true) {
  if (backend === "webgl2") return new Engine(createCanvas(), antialias);
  const engine = new WebGPUEngine(createCanvas(), { antialias });
  await engine.initAsync();
  return engine;
}

export function nameOf(engine: AbstractEngine) {
  const { vendor, renderer } = (engine as Engine).getInfo();
  return `${vendor} ${renderer}`;
}

/** A contender that draws a scene after `choose` has set it up. */
export function contenderOf(scene: Scene, choose: () => unknown, animate = () => {}): Contender {
  const engine = scene.getEngine();
  return {
    choose,
    draw() {
      animate();
      engine.beginFrame();
      scene.render();
      engine.endFrame();
    },
    finish: () => (engine.isWebGPU ? engine._device.queue.onSubmittedWorkDone() : engine.readPixels(0, 0, 1, 1)),
    count() {
      // Babylon's own counters leave out what is drawn outside `Mesh.render`.
      const counts = { draws: 0, triangles: 0 };
      const { drawElementsType } = engine;
      engine.drawElementsType = (mode, start, indexCount, instances) => {
        counts.draws++;
        counts.triangles += (indexCount / 3) * (instances || 1);
        drawElementsType.call(engine, mode, start, indexCount, instances);
      };
      this.draw();
      delete engine.drawElementsType;
      return counts;
    },
  };
}

function makeMesh({ positions, normals, uvs, indices, bones, weights }: Shape, scene: Scene) {
  const mesh = new Mesh("item", scene);
  Object.assign(new VertexData(), {
    positions,
    normals,
    uvs,
    indices,
    matricesIndices: bones,
    matricesWeights: bones && weights,
  }).applyToMesh(mesh);
  return mesh;
}

function makeSkeleton(scene: Scene) {
  const skeleton = new Skeleton("rig", "rig", scene);
  for (let i = 0; i < BONES; i++)
    new Bone("bone", skeleton, skeleton.bones[i - 1], Matrix.Translation(0, i ? BONE_LENGTH : -0.45, 0));
  return skeleton;
}

/** One scene, drawn plain, with Babylon's outline and with ours. */
export async function babylonRig(engine: AbstractEngine, plan: Plan) {
  const { items, eye, instances } = plan;
  const isThin = instances === "thin";
  const scene = new Scene(engine);
  Object.assign(new FreeCamera("camera", Vector3.FromArray(eye), scene), { minZ: 0.1 }).setTarget(Vector3.Zero());
  new HemisphericLight("sky", Vector3.Up(), scene);
  const material = new StandardMaterial("material", scene);
  const sources = new Map<Shape, Mesh>();
  const meshes = items.slice(0, instances ? 1 : undefined).map(({ shape, position }) => {
    const mesh = sources.get(shape)?.clone() ?? makeMesh(shape, scene);
    if (!sources.has(shape)) sources.set(shape, mesh);
    if (!isThin) mesh.position.fromArray(position);
    return Object.assign(mesh, { material, outlineWidth: 0.01, skeleton: shape.bones ? makeSkeleton(scene) : null });
  });
  if (isThin)
    meshes[0].thinInstanceSetBuffer(
      "matrix",
      new Float32Array(items.flatMap(({ position }) => [...Matrix.Translation(...position).m])),
    );
  if (instances === "meshes")
    for (const { position } of items.slice(1)) meshes[0].createInstance("item").position.fromArray(position);

  let frame = 0;
  const turn = new Quaternion();
  const animate = () => {
    scene.activeCamera.position.x = eyeAt(plan, ++frame);
    meshes.forEach((mesh, i) => {
      if (items[i].isMoving) mesh.rotation.x = frame / 30;
      mesh.skeleton?.bones.forEach(
        (bone, j) => (bone.rotationQuaternion = Quaternion.FromEulerAnglesToRef(0, 0, bendOf(frame, i, j), turn)),
      );
    });
  };

  await scene.whenReadyAsync();
  const ink = OutlineRenderer.for(scene);
  const start = performance.now();
  for (const mesh of meshes) ink.addMesh(mesh);
  ink.scene.isReady();
  const buildTime = performance.now() - start;
  await scene.whenReadyAsync();
  const readyTime = performance.now() - start;

  const using = (outline: string) =>
    contenderOf(
      scene,
      () => {
        ink.isEnabled = outline === "ours";
        for (const mesh of meshes) mesh.renderOutline = outline === "babylon";
      },
      animate,
    );
  return {
    scene,
    ink,
    buildTime,
    readyTime,
    contenders: { babylon: using("babylon"), plain: using("none"), ours: using("ours") },
  };
}

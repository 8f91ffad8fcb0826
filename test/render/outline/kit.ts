import { Bone, Color3, Matrix, MeshBuilder, Skeleton, StandardMaterial, Vector3 } from "@babylonjs/core";
import { OutlineRenderer } from "../../../src/outline/outlineRenderer.js";
import { isInk, measureInk } from "../support/inkMeasure.js";
import { expect } from "../support/pixelTest.js";

export { isBody, isInk } from "../support/inkMeasure.js";
export { OutlineRenderer };

export const LINE = { width: 6, color: "#f00", thinBelow: 0 };

/** Too small to see, but no longer plain ink, so each such line is decided and fitted anew in every frame. */
export const ONE_BY_ONE = { depthOffset: 1e-12 };

/** An unlit material, green unless told otherwise. */
export function flat(scene, properties = {}) {
  return Object.assign(new StandardMaterial("flat", scene), {
    disableLighting: true,
    emissiveColor: Color3.Green(),
    ...properties,
  });
}

export function paint(mesh, properties = {}) {
  mesh.material = flat(mesh.getScene(), properties);
  return mesh;
}

/** Pictures of a scene before and after its meshes get a line. */
export async function beforeAndAfter(stage, scene, options = {}, meshes = scene.meshes) {
  const ink = OutlineRenderer.for(scene);
  for (const mesh of scene.meshes) ink.removeMesh(mesh);
  const bare = await stage.shoot(scene);
  for (const mesh of meshes) ink.addMesh(mesh, { ...LINE, ...options });
  return { bare, inked: await stage.shoot(scene), ink };
}

/** Holds two pictures to the ink measure. */
export function expectEven({ bare, inked }, { width = LINE.width, spill = 0.01, blot = 0.005, label = "" } = {}) {
  const measure = measureInk(bare, inked, width);
  const holds = measure.body > 30 && measure.missing <= 0.01 && measure.spill <= spill && measure.blot <= blot;
  if (!holds) void inked.save(`failed-${label.replace(/\W+/g, "-")}`);
  expect(holds, `${label} ${JSON.stringify(measure)}`).to.equal(true);
}

/** Gives every mesh the test line, and holds the picture to the ink measure. */
export async function expectEvenLine(stage, scene, limits = {}, options = {}) {
  const pictures = await beforeAndAfter(stage, scene, options);
  expectEven(pictures, limits);
  return pictures;
}

/** How many draw calls one frame makes. */
export function countDraws(stage, scene) {
  const before = stage.engine._drawCalls.current;
  stage.frame(scene);
  return stage.engine._drawCalls.current - before;
}

export const turned = (mesh) => Object.assign(mesh, { rotation: new Vector3(0.5, 0.7, 0.2) });
export const moved = (mesh, x, y = 0, z = 0) => Object.assign(mesh, { position: new Vector3(x, y, z) });
export const ball = (diameter = 2) => paint(MeshBuilder.CreateSphere("ball", { diameter, segments: 16 }));
export const box = (size = 1.5) => paint(MeshBuilder.CreateBox("box", { size }));

/** The lengths of the runs of matching pixels along a row, from the left. */
export function runsAlong(picture, y, matches = isInk) {
  const runs = [];
  for (let x = 0, run = 0; x <= picture.width; x++) {
    if (x < picture.width && matches(picture.at(x, y))) run++;
    else if (run > 0) [runs[runs.length], run] = [run, 0];
  }
  return runs;
}

/** Gives a mesh a chain of bones along y, each vertex following the nearest `influences` of them. */
export function rig(mesh, boneCount, influences = 2) {
  const skeleton = (mesh.skeleton = new Skeleton("rig", "rig", mesh.getScene()));
  const { minimum, maximum } = mesh.getBoundingInfo();
  const step = (maximum.y - minimum.y) / boneCount;
  for (let i = 0; i < boneCount; i++) {
    new Bone(`bone${i}`, skeleton, skeleton.bones[i - 1], Matrix.Translation(0, i ? step : minimum.y, 0));
  }
  const sets = influences > 4 ? ["", "Extra"] : [""];
  const data = sets.map(() => ({ bones: [], weights: [] }));
  const positions = mesh.getVerticesData("position");
  for (let at = 1; at < positions.length; at += 3) {
    const pull = (bone) => Math.exp(-(((positions[at] - minimum.y) / step - bone - 0.5) ** 2) / influences);
    const nearest = skeleton.bones
      .map((_, bone) => bone)
      .sort((a, b) => pull(b) - pull(a))
      .slice(0, influences);
    const total = nearest.reduce((sum, bone) => sum + pull(bone), 0);
    // The strongest come last, so that a renderer which reads only four influences goes wrong.
    nearest.reverse();
    for (let i = 0; i < 4 * sets.length; i++) {
      data[i >> 2].bones.push(nearest[i] ?? 0);
      data[i >> 2].weights.push(i < influences ? pull(nearest[i]) / total : 0);
    }
  }
  sets.forEach((suffix, i) => {
    mesh.setVerticesData(`matricesIndices${suffix}`, data[i].bones);
    mesh.setVerticesData(`matricesWeights${suffix}`, data[i].weights);
  });
  mesh.numBoneInfluencers = Math.max(4, influences);
  return (angle) => skeleton.bones.forEach((bone, i) => bone.setRotation(new Vector3(0, 0, i ? angle : 0)));
}

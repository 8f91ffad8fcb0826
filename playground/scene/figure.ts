import {
  Animation,
  AnimationGroup,
  Bone,
  Color3,
  CreateCapsule,
  CreateCylinder,
  CreateSphere,
  CreateTorus,
  Matrix,
  Mesh,
  type Scene,
  Skeleton,
  SmoothStep,
  StandardMaterial,
  Vector3,
  VertexBuffer,
} from "@babylonjs/core";

type Point = [x: number, y: number, z: number];

interface Joint {
  parent?: string;
  at: Point;
  /** The joint's rotation at a phase of the loop, from 0 to 2π. */
  turn: (phase: number) => Point;
}

const { sin } = Math;
const JOINTS: Record<string, Joint> = {
  hips: { at: [0, 0.45, 0], turn: (t) => [0, 0.1 * sin(t), 0] },
  chest: { parent: "hips", at: [0, 0.75, 0], turn: (t) => [0, 0, 0.09 * sin(t)] },
  head: { parent: "chest", at: [0, 1.25, 0], turn: (t) => [0.04 * sin(2 * t), 0, 0.12 * sin(t - 0.6)] },
  rightArm: { parent: "chest", at: [-0.3, 1.05, 0], turn: (t) => [0, 0, -0.05 + 0.12 * sin(2 * t)] },
  rightHand: { parent: "rightArm", at: [-0.66, 1.05, 0], turn: (t) => [0, 0, -0.7 + 0.45 * sin(2 * t - 0.7)] },
  leftArm: { parent: "chest", at: [0.3, 1.05, 0], turn: (t) => [0, 0, -0.7 + 0.08 * sin(t)] },
  leftHand: { parent: "leftArm", at: [0.66, 1.05, 0], turn: () => [0, 0.3, -0.35] },
  tail: { parent: "hips", at: [0, 0.5, 0.25], turn: (t) => [-0.25, 1.25 + 0.2 * sin(t), 0] },
  tailTip: { parent: "tail", at: [0, 0.5, 0.8], turn: (t) => [-0.7, 0.4 * sin(t - 1), 0] },
};
const JOINT_NAMES = Object.keys(JOINTS);
const [FUR, CREAM, DARK, SCARF] = ["#f5893a", "#fff1dc", "#3b2a35", "#2fa7b8"];

function createSkeleton(scene: Scene): Skeleton {
  const skeleton = new Skeleton("figure", "figure", scene);
  for (const [name, { parent, at }] of Object.entries(JOINTS)) {
    const offset = new Vector3(...at).subtract(parent ? new Vector3(...JOINTS[parent].at) : Vector3.Zero());
    const parentBone = parent ? skeleton.bones[JOINT_NAMES.indexOf(parent)] : null;
    new Bone(name, skeleton, parentBone, Matrix.Translation(offset.x, offset.y, offset.z));
  }
  return skeleton;
}

function createWave(skeleton: Skeleton): AnimationGroup {
  const group = new AnimationGroup("wave", skeleton.getScene());
  const frames = 48;
  for (const bone of skeleton.bones) {
    const animation = new Animation(bone.name, "rotation", 24, Animation.ANIMATIONTYPE_VECTOR3);
    const turnAt = (frame: number) => new Vector3(...JOINTS[bone.name].turn((frame / frames) * 2 * Math.PI));
    animation.setKeys(Array.from({ length: frames + 1 }, (_, frame) => ({ frame, value: turnAt(frame) })));
    group.addTargetedAnimation(animation, bone);
  }
  return group;
}

/** Places and paints a part, and binds it to a joint. A part that `bends` passes smoothly to the joint's parent. */
function part(mesh: Mesh, color: string, joint: string, at: Point, turn: Point = [0, 0, 0], bends = false): Mesh {
  mesh.position.set(...at);
  mesh.rotation.set(...turn);
  mesh.bakeCurrentTransformIntoVertices();
  const parent = bends ? JOINTS[joint].parent! : joint;
  const pivot = new Vector3(...JOINTS[joint].at);
  const along = pivot.subtract(new Vector3(...JOINTS[parent].at)).normalize();
  const positions = mesh.getVerticesData(VertexBuffer.PositionKind)!;
  const perVertex = (values: (position: Vector3) => number[]) =>
    Array.from({ length: positions.length / 3 }, (_, i) => values(Vector3.FromArray(positions, i * 3))).flat();
  const weightsAt = (position: Vector3) => {
    const weight = SmoothStep(0, 1, 0.5 + position.subtract(pivot).dot(along) / 0.45);
    return [weight, 1 - weight, 0, 0];
  };
  const rgba = [...Color3.FromHexString(color).asArray(), 1];
  const bones = [JOINT_NAMES.indexOf(joint), JOINT_NAMES.indexOf(parent), 0, 0];
  mesh.setVerticesData(
    VertexBuffer.ColorKind,
    perVertex(() => rgba),
  );
  mesh.setVerticesData(
    VertexBuffer.MatricesIndicesKind,
    perVertex(() => bones),
  );
  mesh.setVerticesData(VertexBuffer.MatricesWeightsKind, perVertex(weightsAt));
  return mesh;
}

/** A waving fox: one skinned mesh with vertex colours, facing -z, with its feet at y = 0. */
export function createFigure(scene: Scene): Mesh {
  const egg = (diameterX: number, diameterY = diameterX, diameterZ = diameterX) =>
    CreateSphere("", { diameterX, diameterY, diameterZ, segments: 18 }, scene);
  const limb = (height: number, radius: number) =>
    CreateCapsule("", { height, radius, subdivisions: 12, tessellation: 20 }, scene);
  const ear = () => CreateCylinder("", { height: 0.55, diameterTop: 0, diameterBottom: 0.46 }, scene);
  const sides = [
    [-1, "rightHand"],
    [1, "leftHand"],
  ] as const;

  const figure = Mesh.MergeMeshes([
    part(egg(0.86, 1.05, 0.76), FUR, "chest", [0, 0.78, 0], undefined, true),
    part(egg(0.58, 0.68, 0.4), CREAM, "chest", [0, 0.72, -0.22], undefined, true),
    part(CreateTorus("", { diameter: 0.58, thickness: 0.2, tessellation: 28 }, scene), SCARF, "chest", [0, 1.22, 0]),
    part(egg(1.2, 0.98, 1.02), FUR, "head", [0, 1.7, 0]),
    part(egg(0.56, 0.36, 0.52), CREAM, "head", [0, 1.54, -0.41]),
    part(egg(0.15, 0.11, 0.12), DARK, "head", [0, 1.61, -0.66]),
    part(egg(0.44, 0.44, 1.1), FUR, "tailTip", [0, 0.5, 0.75], undefined, true),
    part(egg(0.32, 0.32, 0.5), CREAM, "tailTip", [0, 0.5, 1.22]),
    ...sides.flatMap(([side, hand]) => [
      part(ear(), FUR, "head", [side * 0.38, 2.24, 0], [0, 0, side * -0.4]),
      part(egg(0.11, 0.18, 0.09), DARK, "head", [side * 0.25, 1.8, -0.44]),
      part(limb(0.85, 0.115), FUR, hand, [side * 0.6, 1.05, 0], [0, 0, Math.PI / 2], true),
      part(egg(0.28), CREAM, hand, [side * 0.98, 1.05, 0]),
      part(limb(0.55, 0.14), FUR, "hips", [side * 0.19, 0.3, 0]),
      part(egg(0.32, 0.22, 0.44), DARK, "hips", [side * 0.2, 0.09, -0.07]),
    ]),
  ])!;
  figure.name = "figure";
  const material = (figure.material = new StandardMaterial("figure", scene));
  material.specularColor.setAll(0.25);
  figure.skeleton = createSkeleton(scene);
  createWave(figure.skeleton);
  return figure;
}

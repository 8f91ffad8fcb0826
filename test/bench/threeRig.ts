import * as THREE from "three";
import { OutlineEffect } from "three/addons/effects/OutlineEffect.js";
import { eyeAt, type Plan } from "./scenes.js";
import { bendOf, BONE_LENGTH, BONES, type Shape } from "./shapes.js";
import { type Contender, createCanvas, HEIGHT, WIDTH } from "./timing.js";

export const createThreeRenderer = () => new THREE.WebGLRenderer({ canvas: createCanvas(), antialias: true });

function makeGeometry({ positions, normals, uvs, indices, bones, weights }: Shape) {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices.slice().reverse(), 1));
  const attributes = {
    position: [positions, 3],
    normal: [normals, 3],
    uv: [uvs, 2],
    ...(bones && { skinIndex: [bones, 4], skinWeight: [weights, 4] }),
  };
  for (const [name, [data, size]] of Object.entries(attributes))
    geometry.setAttribute(name, new THREE.BufferAttribute(data, size));
  return geometry;
}

function makeSkinned(geometry, material) {
  const mesh = new THREE.SkinnedMesh(geometry, material);
  const bones = Array.from({ length: BONES }, () => new THREE.Bone());
  bones.forEach((bone, i) => (bones[i - 1] ?? mesh).add(bone.translateY(i ? BONE_LENGTH : -0.45)));
  mesh.bind(new THREE.Skeleton(bones));
  return mesh;
}

/** The same scene in three.js, drawn plain and through its `OutlineEffect`. */
export function threeRig(renderer: THREE.WebGLRenderer, plan: Plan) {
  const { items, eye } = plan;
  const isThin = !!plan.instances;
  const scene = new THREE.Scene().add(new THREE.HemisphereLight());
  const camera = new THREE.PerspectiveCamera(THREE.MathUtils.radToDeg(0.8), WIDTH / HEIGHT, 0.1, 10_000);
  camera.position.fromArray(eye);
  camera.lookAt(0, 0, 0);
  const material = new THREE.MeshPhongMaterial();
  const geometries = new Map(
    [...new Set(items.map(({ shape }) => shape))].map((shape) => [shape, makeGeometry(shape)]),
  );
  const meshes = items.slice(0, isThin ? 1 : undefined).map(({ shape, position }) => {
    const geometry = geometries.get(shape);
    if (isThin) return new THREE.InstancedMesh(geometry, material, items.length);
    const mesh = shape.bones ? makeSkinned(geometry, material) : new THREE.Mesh(geometry, material);
    mesh.position.fromArray(position);
    return mesh;
  });
  if (isThin)
    items.forEach(({ position }, i) => meshes[0].setMatrixAt(i, new THREE.Matrix4().makeTranslation(...position)));
  for (const mesh of meshes) scene.add(mesh);

  let frame = 0;
  const gl = renderer.getContext();
  const drawnBy = (drawer): Contender => ({
    choose() {},
    draw() {
      camera.position.x = eyeAt(plan, ++frame);
      meshes.forEach((mesh, i) => {
        if (items[i].isMoving) mesh.rotation.x = frame / 30;
        mesh.skeleton?.bones.forEach((bone, j) => (bone.rotation.z = bendOf(frame, i, j)));
      });
      drawer.render(scene, camera);
    },
    finish: async () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)),
    count() {
      renderer.info.autoReset = false;
      renderer.info.reset();
      this.draw();
      return { draws: renderer.info.render.calls, triangles: renderer.info.render.triangles };
    },
  });
  // The effect leaves `autoClear` unset, and would then skip the clear that the plain frame pays for.
  const effect = Object.assign(new OutlineEffect(renderer), { autoClear: true });
  return {
    contenders: { threePlain: drawnBy(renderer), three: drawnBy(effect) },
    dispose: () => geometries.forEach((geometry) => geometry.dispose()),
  };
}

import { CreateCapsuleVertexData } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";

const COMPONENT_TYPES = new Map<unknown, number>([
  [Uint16Array, 5123],
  [Float32Array, 5126],
]);
const SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** The text of a glTF file: an upright green capsule, skinned, whose top half bends sideways in one second. */
export function animatedGltf() {
  const { positions, normals, indices } = CreateCapsuleVertexData({ height: 2, radius: 0.4, subdivisions: 8 });
  const heights = [...positions].filter((_, i) => i % 3 === 1);
  const weights = heights.map((y) => Math.min(1, Math.max(0, y + 0.5)));
  const [buffers, bufferViews, accessors] = [[], [], []];

  function accessor(data: Float32Array | Uint16Array, type: keyof typeof SIZES, bounds = {}) {
    const { byteLength } = data;
    const uri = `data:application/octet-stream;base64,${Buffer.from(data.buffer).toString("base64")}`;
    const buffer = buffers.push({ byteLength, uri }) - 1;
    const bufferView = bufferViews.push({ buffer, byteLength }) - 1;
    const componentType = COMPONENT_TYPES.get(data.constructor);
    return accessors.push({ bufferView, componentType, type, count: data.length / SIZES[type], ...bounds }) - 1;
  }

  const primitive = {
    attributes: {
      POSITION: accessor(Float32Array.from(positions), "VEC3", { min: [-0.4, -1, -0.4], max: [0.4, 1, 0.4] }),
      NORMAL: accessor(Float32Array.from(normals), "VEC3"),
      JOINTS_0: accessor(Uint16Array.from(weights.flatMap(() => [0, 1, 0, 0])), "VEC4"),
      WEIGHTS_0: accessor(Float32Array.from(weights.flatMap((weight) => [1 - weight, weight, 0, 0])), "VEC4"),
    },
    // glTF winds its triangles the other way round.
    indices: accessor(Uint16Array.from(indices).reverse(), "SCALAR"),
    material: 0,
  };
  const bend = {
    input: accessor(Float32Array.of(0, 1), "SCALAR", { min: [0], max: [1] }),
    output: accessor(Float32Array.of(0, 0, 0, 1, 0, 0, Math.sin(0.5), Math.cos(0.5)), "VEC4"),
  };
  return JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0 }, { name: "root", children: [2] }, { name: "top" }],
    skins: [{ joints: [1, 2] }],
    meshes: [{ primitives: [primitive] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 0.8, 0, 1], metallicFactor: 0 } }],
    animations: [{ samplers: [bend], channels: [{ sampler: 0, target: { node: 2, path: "rotation" } }] }],
    buffers,
    bufferViews,
    accessors,
  });
}

/** A ball of radius 1, or a square as wide that faces +z. Both have the UVs of a picture seen from +z. */
function shapeOf(kind: "ball" | "square") {
  const steps = kind === "ball" ? 48 : 1;
  const [positions, normals, uvs, indices] = [[], [], [], []];
  for (let row = 0; row <= steps; row++) {
    for (let column = 0; column <= steps; column++) {
      const [down, round] = [(Math.PI * row) / steps, (2 * Math.PI * column) / steps];
      const point =
        kind === "ball"
          ? [-Math.sin(down) * Math.sin(round), Math.cos(down), -Math.sin(down) * Math.cos(round)]
          : [2 * column - 1, 1 - 2 * row, 0];
      positions.push(...point);
      normals.push(...(kind === "ball" ? point : [0, 0, 1]));
      uvs.push(0.5 + point[0] / 2, 0.5 - point[1] / 2);
      const [here, below] = [row, row + 1].map((each) => each * (steps + 1) + column);
      if (row < steps && column < steps) indices.push(here, below, here + 1, here + 1, below, below + 1);
    }
  }
  return { positions, normals, uvs, indices };
}

/** A glTF material with an MToon 1.0 block, and the unlit fallback that exporters write. */
export const mtoon1 = (block = {}, { color = [0.8, 0.6, 0.3, 1], map = undefined, ...core } = {}) => ({
  pbrMetallicRoughness: { baseColorFactor: color, baseColorTexture: map },
  ...core,
  extensions: {
    KHR_materials_unlit: {},
    VRMC_materials_mtoon: { specVersion: "1.0", shadeColorFactor: [0.2, 0.1, 0.3], ...block },
  },
});

/** A material that `modelOf` writes into VRM 0.x's `materialProperties`. */
export const mtoon0 = (floatProperties = {}, vectorProperties = {}, textureProperties = {}, rest = {}) => ({
  extensions: { KHR_materials_unlit: {} },
  vrm0: { shader: "VRM/MToon", floatProperties, vectorProperties, textureProperties, keywordMap: {}, ...rest },
});

/** The distance between the balls of a grid. */
export const CELL = 2.5;

/** The centre of one of `count` balls, which lie in rows round the origin. */
export const centreOf = (i: number, count: number, columns: number) => [
  ((i % columns) - (columns - 1) / 2) * CELL,
  ((Math.ceil(count / columns) - 1) / 2 - Math.floor(i / columns)) * CELL,
  0,
];

/** The bytes of a .glb or .vrm with one mesh for each material. `nodes` overrides the fields of their nodes. */
export function modelOf(
  materials,
  { images = [], columns = materials.length, shape = "ball", nodes = [], ...root } = {},
) {
  const { positions, normals, uvs, indices } = shapeOf(shape);
  const colors = positions.map((_, i) => Number(i % 3 === 0));
  const parts = [
    ...[positions, normals, uvs, colors].map((data) => Float32Array.from(data)),
    Uint32Array.from(indices),
  ];
  let byteLength = 0;
  const bufferViews = parts.map((part) => ({
    buffer: 0,
    byteLength: part.byteLength,
    byteOffset: (byteLength += part.byteLength) - part.byteLength,
  }));
  const accessors = ["VEC3", "VEC3", "VEC2", "VEC3", "SCALAR"].map((type, bufferView) => ({
    bufferView,
    type,
    componentType: type === "SCALAR" ? 5125 : 5126,
    count: type === "SCALAR" ? indices.length : positions.length / 3,
    ...(bufferView === 0 && { min: [-1, -1, shape === "ball" ? -1 : 0], max: [1, 1, shape === "ball" ? 1 : 0] }),
  }));
  const isOld = materials.some(({ vrm0 }) => vrm0);
  // MToon ignores vertex colours, so its meshes are all painted red.
  const attributesOf = ({ extensions }) => ({
    POSITION: 0,
    NORMAL: 1,
    TEXCOORD_0: 2,
    ...(extensions && { COLOR_0: 3 }),
  });
  const json = {
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_materials_unlit", "KHR_texture_transform", isOld ? "VRM" : "VRMC_materials_mtoon"],
    extensions: isOld
      ? { VRM: { materialProperties: materials.map(({ vrm0 }) => vrm0 ?? { shader: "VRM_USE_GLTFSHADER" }) } }
      : {},
    scene: 0,
    scenes: [{ nodes: materials.map((_, i) => i) }],
    nodes: materials.map((_, i) => ({
      name: `mesh${i}`,
      mesh: i,
      translation: centreOf(i, materials.length, columns),
      ...nodes[i],
    })),
    meshes: materials.map((each, material) => ({
      primitives: [{ attributes: attributesOf(each), indices: 4, material }],
    })),
    materials: materials.map((each) => ({ ...each, vrm0: undefined })),
    images: images.map((uri) => ({ uri })),
    samplers: [{ magFilter: 9729, minFilter: 9729 }],
    textures: images.map((_, source) => ({ source, sampler: 0 })),
    buffers: [{ byteLength }],
    bufferViews,
    accessors,
    ...root,
  };
  const text = JSON.stringify(json);
  const head = new TextEncoder().encode(text.padEnd(4 * Math.ceil(text.length / 4)));
  const chunks = [
    Uint32Array.of(0x46546c67, 2, 28 + head.length + byteLength, head.length, 0x4e4f534a),
    head,
    Uint32Array.of(byteLength, 0x004e4942),
    ...parts,
  ];
  const bytes = new Uint8Array(28 + head.length + byteLength);
  chunks.reduce((at, chunk) => (bytes.set(new Uint8Array(chunk.buffer), at), at + chunk.byteLength), 0);
  return bytes;
}

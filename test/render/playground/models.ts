import { animatedGltf } from "../package/animatedGltf.js";

// One triangle in each of the simple formats. The model comes first, then its side files.

export const OBJ_FILES = {
  "pot.obj": "mtllib Pot.mtl\no pot\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl clay\nf 1 2 3\n",
  "Pot.mtl": "newmtl clay\nKd 0.8 0.4 0.2\n",
};

export const STL_FILE = {
  "part.stl":
    "solid part\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid part\n",
};

export const BABYLON_FILE = {
  "wall.babylon": JSON.stringify({
    materials: [{ name: "stone", id: "stone" }],
    meshes: [
      {
        name: "wall",
        id: "wall",
        materialId: "stone",
        isVisible: true,
        isEnabled: true,
        position: [0, 0, 0],
        rotation: [0, 0, 0],
        scaling: [1, 1, 1],
        positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
        normals: [0, 0, -1, 0, 0, -1, 0, 0, -1],
        indices: [0, 1, 2],
      },
    ],
  }),
};

/** The capsule, with one buffer in a file that it names in a folder, with a space. */
export function gltfWithSideFile() {
  const gltf = JSON.parse(animatedGltf());
  const bytes = Buffer.from(gltf.buffers[0].uri.split(",")[1], "base64");
  gltf.buffers[0].uri = "data/my%20mesh.bin";
  return { "capsule.gltf": JSON.stringify(gltf), "my mesh.bin": bytes };
}

import { type AbstractMesh, FilesInputStore, LoadAssetContainerAsync, type Scene, Tools } from "@babylonjs/core";
import "@babylonjs/loaders";

// Draco and meshopt decoders come from this server, not from Babylon's CDN.
Tools.ScriptBaseUrl = new URL("decoders", document.baseURI).href;

const MODEL_NAME = /\.(glb|gltf|vrm|obj|stl|babylon)$/i;

/** The file to open among those that a user gave. The others are its side files. */
export function modelAmong(files: File[]): File {
  const model = files.find((file) => MODEL_NAME.test(file.name));
  if (!model) throw new Error("None of the files is a .glb, .gltf, .vrm, .obj, .stl or .babylon.");
  return model;
}

/** Adds a model's meshes and animations to the scene, and leaves its lights and cameras out. */
export async function loadModel(files: File[], scene: Scene): Promise<AbstractMesh[]> {
  const model = modelAmong(files);
  FilesInputStore.FilesToLoad = Object.fromEntries(files.map((file) => [file.name.toLowerCase(), file]));
  const container = await LoadAssetContainerAsync(model, scene, {
    rootUrl: "file:",
    pluginExtension: /\.vrm$/i.test(model.name) ? ".glb" : undefined,
    // A drop has no folders, so a side file is found by its name alone.
    pluginOptions: { gltf: { preprocessUrlAsync: async (url) => url.replace(/^file:.*\//, "file:") } },
  });
  if (!container.meshes.some((mesh) => mesh.getTotalVertices() > 0)) throw new Error("It has no meshes.");
  for (const node of [...container.lights, ...container.cameras]) node.dispose(true);
  container.addAllToScene();
  return container.meshes;
}

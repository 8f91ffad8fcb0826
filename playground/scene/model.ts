import {
  AnimationGroup,
  type AssetContainer,
  FilesInputStore,
  LoadAssetContainerAsync,
  StandardMaterial,
  Tools,
} from "@babylonjs/core";
import "@babylonjs/loaders";
import { registerMToon } from "babylon-toon/mtoon";
import { GLTF_FRONT, type Subject } from "./stage.js";

// Draco and meshopt decoders come from this server, not from Babylon's CDN.
Tools.ScriptBaseUrl = new URL("decoders", document.baseURI).href;

registerMToon();

const MODEL_NAME = /\.(glb|gltf|vrm|obj|stl|babylon)$/i;

/** The file to open among those that a user gave. The others are its side files. */
export const modelAmong = (files: File[]): File | undefined => files.find((file) => MODEL_NAME.test(file.name));

/** A .babylon file keeps its animations on its bones and nodes. As a group, they play like any other. */
function groupLooseAnimations({ scene, skeletons, meshes, transformNodes }: AssetContainer): void {
  const targets = [...skeletons.flatMap(({ bones }) => bones), ...meshes, ...transformNodes].filter(
    ({ animations }) => animations.length > 0,
  );
  if (scene.animationGroups.length > 0 || targets.length === 0) return;
  const group = new AnimationGroup("Animation", scene);
  for (const target of targets) target.animations.forEach((animation) => group.addTargetedAnimation(animation, target));
}

/** A model's meshes and animations, without its lights and cameras. `onProgress` gets the share that has been read. */
export function modelSubject(model: File, files: File[], onProgress: (share: number) => void): Subject {
  return async (stage) => {
    const { scene } = stage;
    FilesInputStore.FilesToLoad = Object.fromEntries(files.map((file) => [file.name.toLowerCase(), file]));
    // A drop has no folders, so a side file is found by its name alone.
    const findSideFile = async (url: string) => {
      if (!url.startsWith("file:")) return url;
      const name = url.replace(/^file:(.*\/)?/, "");
      if (Object.hasOwn(FilesInputStore.FilesToLoad, decodeURIComponent(name).toLowerCase())) return `file:${name}`;
      throw new Error(`It needs ${decodeURIComponent(name)}. Drop or pick the files together.`);
    };
    let alpha = GLTF_FRONT;
    // A VRM 0 avatar faces the other way from every other glTF model.
    const onParsed = ({ json }: { json: object }) => (alpha += Object(json).extensions?.VRM ? Math.PI : 0);
    const container = await LoadAssetContainerAsync(model, scene, {
      rootUrl: "file:",
      pluginOptions: { gltf: { preprocessUrlAsync: findSideFile, onParsed } },
      onProgress: ({ loaded, total }) => total > 0 && onProgress(loaded / total),
    }).catch((error: Error) => {
      throw new Error(/It needs .*/.exec(error.message)?.[0] ?? "The file is damaged, or is not what its name says.", {
        cause: error,
      });
    });
    if (!container.meshes.some((mesh) => mesh.getTotalVertices() > 0)) throw new Error("It has no meshes.");
    for (const node of [...container.lights, ...container.cameras]) node.dispose(true);
    container.addAllToScene();
    groupLooseAnimations(container);
    const bare = container.meshes.filter((mesh) => !mesh.material && !mesh.isAnInstance && mesh.getTotalVertices() > 0);
    const plain = bare.length > 0 ? new StandardMaterial("plain", scene) : null;
    for (const mesh of bare) mesh.material = plain;
    stage.present(container.meshes, { alpha });
  };
}

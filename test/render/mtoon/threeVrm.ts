import { Camera, Color3, Vector3 } from "@babylonjs/core";
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { toonPluginOf } from "../../../src/index.js";
import { colorDistance, Picture } from "../support/picture.js";
import type { Stage } from "../support/stage.js";
import { decode } from "./formula.js";
import { gridScene, load, shootAfter, SUN } from "./rig.js";

// Even all round, since three-vrm has no GI equalization.
const AMBIENT = 0.2;
const FIELD_OF_VIEW = 20;

/** Undoes the departures of three-vrm from the specification and from UniVRM, in the JSON that it has just converted. */
function allowForDepartures(json) {
  json.materials.forEach((material, i) => {
    const block = material.extensions?.VRMC_materials_mtoon;
    const old = json.extensions?.VRM?.materialProperties[i];
    if (old?.shader === "VRM/MToon") {
      material.emissiveFactor = old.vectorProperties._EmissionColor?.slice(0, 3);
      material.doubleSided ||= old.floatProperties._CullMode === 1;
      // It decodes colours by a power of 2.2.
      const colors = [
        material.pbrMetallicRoughness.baseColorFactor,
        block.shadeColorFactor,
        block.parametricRimColorFactor,
        block.outlineColorFactor,
      ];
      for (const color of colors) for (const c of [0, 1, 2]) color[c] = decode(color[c] ** (1 / 2.2));
      block.rimLightingMixFactor = 1;
      block.shadeMultiplyTexture ??= material.pbrMetallicRoughness.baseColorTexture;
      block.uvAnimationRotationSpeedFactor *= 2 * Math.PI;
    } else if (block?.outlineWidthMode === "screenCoordinates") {
      block.outlineWidthFactor *= 2;
    }
  });
}

function mtoonOnly(parser) {
  const plugin = new VRMLoaderPlugin(parser);
  plugin.beforeRoot = async () => {
    await plugin.materialsV0CompatPlugin.beforeRoot();
    allowForDepartures(parser.json);
    await plugin.mtoonMaterialPlugin.beforeRoot();
  };
  plugin.afterRoot = (gltf) => plugin.mtoonMaterialPlugin.afterRoot(gltf);
  return plugin;
}

let renderer;

/** Draws the MToon parts of a file with both libraries, from glTF's +z (`side` 1) or -z, under one light and camera. */
export async function drawBoth(
  stage: Stage,
  bytes: Uint8Array,
  { width = 256, height = 256, side = 1, time = 0, turn = 0 } = {},
) {
  const gltf = await new GLTFLoader().register(mtoonOnly).parseAsync(bytes.slice().buffer, "");
  const materials = new Set();
  gltf.scene.traverse(({ material }) => [material ?? []].flat().forEach((each) => materials.add(each)));
  for (const each of materials) {
    each.visible = !!each.isMToonMaterial;
    each.update?.(time);
    // It also decodes the shift map as sRGB, and lets two uses of one texture share a colour space.
    for (const name of ["shadingShiftTexture", "uvAnimationMaskTexture", "outlineWidthMultiplyTexture", "normalMap"]) {
      each[name] &&= Object.assign(each[name].clone(), { colorSpace: THREE.NoColorSpace });
    }
  }
  const box = new THREE.Box3().setFromObject(gltf.scene);
  const [target, size] = [box.getCenter(new THREE.Vector3()), box.getSize(new THREE.Vector3())];
  const distance =
    (0.58 * Math.max(size.y, (size.x * height) / width)) / Math.tan((FIELD_OF_VIEW * Math.PI) / 360) + size.z / 2;
  const eye = new THREE.Vector3(Math.sin(turn), 0, side * Math.cos(turn)).multiplyScalar(distance).add(target);
  const toSun = [SUN.toward.x, SUN.toward.y, SUN.toward.z * side];

  const lens = new THREE.PerspectiveCamera(FIELD_OF_VIEW, width / height, distance / 4, distance * 4);
  lens.position.copy(eye);
  lens.lookAt(target);
  // three.js divides diffuse light by π.
  const light = new THREE.DirectionalLight(new THREE.Color(...SUN.color), Math.PI);
  light.position.fromArray(toSun);
  renderer ??= new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  renderer.setClearColor(0x0000ff);
  renderer.render(new THREE.Scene().add(gltf.scene, light, new THREE.AmbientLight(0xffffff, AMBIENT * Math.PI)), lens);
  const theirs = Picture.of(renderer.domElement);

  const { scene, camera, sun, sky } = gridScene(stage, width, height, { pixels: 1 });
  const mirrored = ([x, y, z]: number[]) => new Vector3(-x, y, z);
  Object.assign(camera, {
    mode: Camera.PERSPECTIVE_CAMERA,
    fov: (FIELD_OF_VIEW * Math.PI) / 180,
    minZ: lens.near,
    maxZ: lens.far,
    position: mirrored(eye.toArray()),
  });
  camera.setTarget(mirrored(target.toArray()));
  sun.direction = mirrored(toSun).negate();
  sky.diffuse = sky.groundColor = new Color3(AMBIENT, AMBIENT, AMBIENT);
  await load(scene, bytes);
  for (const mesh of scene.meshes) mesh.isVisible = !!mesh.material && !!toonPluginOf(mesh.material);
  // The default of three.js.
  for (const texture of scene.textures) texture.anisotropicFilteringLevel = 1;
  const ours = await shootAfter(stage, scene, time);
  return { ours, theirs, scene };
}

/** The mean difference of the channels, over the pixels of a region that either picture has drawn. */
export function meanDifference(ours: Picture, theirs: Picture, within: (x: number, y: number) => boolean = () => true) {
  let sum = 0;
  const count = ours.count((color, x, y) => {
    const other = theirs.at(x, y);
    if (!within(x, y) || [color, other].every((each) => colorDistance(each, [0, 0, 255]) === 0)) return false;
    sum += color.reduce((total, value, i) => total + Math.abs(value - other[i]) / 3, 0);
    return true;
  });
  return sum / count;
}

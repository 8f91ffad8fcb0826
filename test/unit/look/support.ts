import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import { OutlineRenderer } from "../../../src/outline/outlineRenderer.js";
import { toonPluginOf } from "../../../src/shading/toonMaterialPlugin.js";

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
const engine = new NullEngine();
afterEach(() => [...engine.scenes].forEach((scene) => scene.dispose()));

export function createScene() {
  const scene = new Scene(engine);
  new FreeCamera("camera", new Vector3(0, 0, -5), scene);
  return scene;
}

export function box(scene, name = "box", material = new StandardMaterial(name, scene)) {
  return Object.assign(CreateBox(name, {}, scene), { material });
}

/** The band count that a material is drawn with, or null when it is not toon. */
export function bandsOf(material) {
  const plugin = material && toonPluginOf(material);
  return plugin?.isEnabled ? plugin.options.bands : null;
}

/** The width of a mesh's own line, `false` for a refused one, or undefined. */
export function widthOf(mesh) {
  const line = OutlineRenderer.for(mesh.getScene()).optionsOf(mesh);
  return line && line.width;
}

/** Options that are told apart by one number, in both halves. */
export const mark = (n) => ({ bands: n, outline: { width: n } });
export const marksOf = (mesh) => [bandsOf(mesh.material), widthOf(mesh)];
export const PLAIN = [null, undefined];

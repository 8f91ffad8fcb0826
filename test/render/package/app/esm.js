import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { applyToon } from "babylon-toon";
import { registerMToon } from "babylon-toon/mtoon";
import { film, showVrm } from "./film.js";

const babylon = { ImportMeshAsync, ArcRotateCamera, Color4, Engine, HemisphericLight, Scene, Vector3, WebGPUEngine };
globalThis.film = (backend) => film(babylon, { applyToon }, backend);
globalThis.showVrm = (backend) => showVrm(babylon, { registerMToon }, backend);

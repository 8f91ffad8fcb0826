import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { Scene } from "@babylonjs/core/scene.js";
import { applyToon, OutlineRenderer, type ToonOptions } from "babylon-toon";
import { showInInspector } from "babylon-toon/inspector";
import { registerMToon } from "babylon-toon/mtoon";

registerMToon();
const scene = new Scene(new NullEngine());
const box = CreateBox("box", {}, scene);
const look = applyToon(scene, { bands: 4, outline: { width: 3 } });
showInInspector(scene, look);
console.log(JSON.stringify({ bands: look.toJSON().bands, hasInk: OutlineRenderer.for(scene).hasMesh(box) }));

// @ts-expect-error The types know the options.
export const wrong: ToonOptions = { bands: "four" };

import { readdirSync, readFileSync } from "node:fs";
import { WebGPUDrawContext } from "@babylonjs/core/Engines/WebGPU/webgpuDrawContext.js";
import { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import { PBRMetallicRoughnessMaterial } from "@babylonjs/core/Materials/PBR/pbrMetallicRoughnessMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { childrenOf, drawnMaterialOf, observeGeometry } from "../../../src/engine/meshInternals.js";
import { reflectionOf } from "../../../src/engine/pluginInternals.js";
import { rawTexelsOf } from "../../../src/engine/savingInternals.js";
import { isDefaultMaterial, isMaterialDisposed } from "../../../src/engine/sceneGraph.js";
import { box, createScene } from "../look/support.js";

// The type checker holds most uses to Babylon's declarations. These tests cover what casts and private types hide.

const textOf = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => readFileSync(`${folder}/${file}`, "utf8"))
    .join("\n");

const namesIn = (text, pattern) => new Set(Array.from(text.matchAll(pattern), ([, name]) => name));

test("Babylon declares every underscore name that src/engine uses", () => {
  const used = [...namesIn(textOf("src/engine", ".ts"), /[."](_[A-Za-z]\w+)/g)];
  const declarations = [
    ...["core", "loaders"].map((name) => textOf(`node_modules/@babylonjs/${name}`, ".d.ts")),
    // The class of a mesh's private data is not in the declarations.
    textOf("node_modules/@babylonjs/core/Meshes", "mesh.pure.js"),
  ].join("\n");
  const declared = namesIn(declarations, /\b(_[A-Za-z]\w+)/g);
  expect(used.length).toBeGreaterThan(30);
  expect(used.filter((name) => !declared.has(name))).toEqual([]);
});

test("a mesh gives its children, the material that it was drawn with, and the changes to its geometry", async () => {
  const scene = createScene();
  const [mesh, child] = [box(scene), box(scene)];
  child.parent = mesh;
  await scene.whenReadyAsync();
  scene.render();
  expect([childrenOf(mesh)[0] === child, drawnMaterialOf(mesh) === mesh.material]).toEqual([true, true]);

  const changes = [];
  observeGeometry(mesh.geometry, mesh.getVertexBuffer("position"), (kind) => changes.push(kind));
  mesh.setVerticesData("normal", mesh.getVerticesData("normal"));
  mesh.setIndices([0, 1, 2]);
  expect(changes).toEqual(["normal", undefined]);
});

test("a material gives its reflection, and says whether it is the default one or disposed", () => {
  const scene = createScene();
  const material = new PBRMetallicRoughnessMaterial("material", scene);
  const texels = new Uint8Array(4);
  const texture = (material.environmentTexture = RawTexture.CreateRGBATexture(texels, 1, 1, scene));
  expect([reflectionOf(material).texture === texture, reflectionOf(material).intensity]).toEqual([true, 1]);
  expect(rawTexelsOf(texture)).toBe(texels);
  expect([scene.defaultMaterial, material].map(isDefaultMaterial)).toEqual([true, false]);
  expect(isMaterialDisposed(material)).toBe(false);
  material.dispose();
  expect(isMaterialDisposed(material)).toBe(true);
});

test("the fields that the library overwrites are still the ones that Babylon reads", () => {
  const material = Object.assign(new NodeMaterial("graph", createScene()), { _buildIsInProgress: true });
  expect(material.buildIsInProgress).toBe(true);
  const context = Object.assign(new WebGPUDrawContext(null, null), { fastBundle: {} });
  context.reset();
  expect(context.fastBundle).toBeUndefined();
});

import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { PBRMetallicRoughnessMaterial } from "@babylonjs/core/Materials/PBR/pbrMetallicRoughnessMaterial.js";
import { PBRSpecularGlossinessMaterial } from "@babylonjs/core/Materials/PBR/pbrSpecularGlossinessMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { jest } from "@jest/globals";
import { applyToon, OutlineRenderer, ToonMaterialPlugin, toonPluginOf } from "../../../src/index.js";
import { bandsOf, box, createScene, mark, marksOf, PLAIN, widthOf } from "./support.js";

// OpenPBRMaterial logs that NullEngine is no WebGL2.
Logger.LogLevels = Logger.NoneLogLevel;

const CLASSES = [
  StandardMaterial,
  PBRMaterial,
  PBRMetallicRoughnessMaterial,
  PBRSpecularGlossinessMaterial,
  OpenPBRMaterial,
];

/** A root with a body, and two instances of it that share a name. */
function createContainer(scene, material) {
  const container = new AssetContainer(scene);
  const root = new TransformNode("root", scene);
  const body = box(scene, "body", material);
  container.transformNodes.push(root);
  container.meshes.push(body, body.createInstance("limb"), body.createInstance("limb"));
  container.materials.push(body.material);
  for (const mesh of container.meshes) mesh.parent = root;
  container.removeAllFromScene();
  return container;
}

describe.each(CLASSES.map((type) => [type.prototype.getClassName(), type]))("on %s", (_, Type) => {
  test("a cloned material and a cloned mesh keep the look, and change on their own", () => {
    const scene = createScene();
    const mesh = box(scene, "box", new Type("material", scene));
    applyToon(mesh, mark(4));
    const clone = Object.assign(mesh.clone(), { material: mesh.material.clone("clone") });
    expect(marksOf(clone)).toEqual([4, 4]);

    toonPluginOf(clone.material).bands = 2;
    OutlineRenderer.for(scene).addMesh(clone, { width: 2 });
    scene.isReady();
    expect([marksOf(mesh), marksOf(clone)]).toEqual([
      [4, 4],
      [2, 2],
    ]);
  });

  test.each([false, true])("a container's copies keep and follow its look (own materials: %p)", (cloneMaterials) => {
    const scene = createScene();
    const container = createContainer(scene, new Type("material", scene));
    const look = applyToon(container, mark(4));
    const copies = container.instantiateModelsToScene(undefined, cloneMaterials).rootNodes[0].getChildMeshes();
    expect(copies.map(marksOf)).toEqual(Array(3).fill([4, 4]));
    expect(copies[0].material === container.materials[0]).toBe(!cloneMaterials);

    look.set(mark(2));
    expect(copies.map(marksOf)).toEqual(Array(3).fill([2, 2]));
    look.dispose();
    expect(copies.map(marksOf)).toEqual(Array(3).fill(PLAIN));
  });
});

test.each([true, false])("a container's instances pass their own lines on (as clones: %p)", (doNotInstantiate) => {
  const scene = createScene();
  const container = createContainer(scene);
  const ink = OutlineRenderer.for(scene);
  container.meshes.forEach((mesh, i) => {
    mesh.position.x = i;
    ink.addMesh(mesh, [{ width: 3 }, false, { width: 5 }][i]);
  });

  const { rootNodes } = container.instantiateModelsToScene(() => "copy", false, { doNotInstantiate });

  const copies = rootNodes[0].getChildMeshes().sort((a, b) => a.position.x - b.position.x);
  // An instance of the body has no line of its own: it takes its source's.
  expect(copies.map(widthOf)).toEqual([doNotInstantiate ? 3 : undefined, false, 5]);
});

test("a clone shares the textures of its original, and neither saves nor loads them", () => {
  const scene = createScene();
  const texture = new Texture("ramp.png", scene);
  const serialize = jest.spyOn(texture, "serialize");
  const { material } = box(scene);
  new ToonMaterialPlugin(material, { bands: 2, ramp: texture });

  const clone = material.clone("clone").clone("clone of a clone");

  expect([bandsOf(clone), clone.hasTexture(texture), serialize.mock.calls.length]).toEqual([2, true, 0]);
  expect(material.serialize().plugins.ToonMaterialPlugin.options.bands).toBe(2);
});

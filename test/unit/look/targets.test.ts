import { jest } from "@jest/globals";
import { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { applyToon } from "../../../src/index.js";
import { toonPluginOf } from "../../../src/shading/toonMaterialPlugin.js";
import { bandsOf, box, createScene, mark, marksOf, PLAIN, widthOf } from "./support.js";

let scene;
beforeEach(() => (scene = createScene()));

test("a node covers its descendants, and shades other users of their materials without inking them", () => {
  const root = new TransformNode("root", scene);
  const [child, grandchild, other] = [box(scene), box(scene), box(scene)];
  const sharer = box(scene, "sharer", child.material);
  child.parent = root;
  grandchild.parent = child;

  applyToon(root, mark(4));

  expect([child, grandchild, sharer, other].map(marksOf)).toEqual([[4, 4], [4, 4], [4, undefined], PLAIN]);
});

test("a material inks the meshes that wear it, for as long as they do", () => {
  const [first, second] = [box(scene), box(scene)];
  applyToon(first.material, mark(4));
  expect([first, second].map(marksOf)).toEqual([[4, 4], PLAIN]);

  [first.material, second.material] = [second.material, first.material];
  scene.render();

  expect([first, second].map(marksOf)).toEqual([PLAIN, [4, 4]]);
});

test("a container is covered in or out of the scene, and its look ends with it", () => {
  const container = new AssetContainer(scene);
  const mesh = box(scene);
  container.meshes.push(mesh);
  container.removeAllFromScene();
  const look = applyToon(container, mark(4));
  container.addAllToScene();
  container.removeAllFromScene();
  scene.render();
  expect(marksOf(mesh)).toEqual([4, 4]);

  container.dispose();

  expect(look.isDisposed).toBe(true);
});

test("an array may span scenes, and the look lasts until its last target is disposed", () => {
  const otherScene = createScene();
  const [first, second, far] = [box(scene), box(scene), box(otherScene)];
  const sharer = box(scene, "sharer", second.material);
  const look = applyToon([first, second, otherScene], mark(4));
  expect(marksOf(far)).toEqual([4, 4]);

  otherScene.dispose();
  first.dispose();
  look.set(mark(5));
  expect(marksOf(second)).toEqual([5, 5]);
  second.dispose();

  expect([look.isDisposed, bandsOf(sharer.material)]).toEqual([true, null]);
  expect(() => look.set({ bands: 2 })).toThrow("has been disposed");
});

test("a scene covers a later mesh in its first frame, even one made just before it", () => {
  applyToon(scene, mark(4));
  const early = box(scene);
  box(scene).dispose();
  let late, seen;
  scene.onBeforeRenderObservable.add(() => (late = box(scene)));
  scene.onBeforeDrawPhaseObservable.add(() => (seen = [early, late].map(marksOf)));

  scene.render();

  expect(seen).toEqual([
    [4, 4],
    [4, 4],
  ]);
});

test("a scene lets go of a mesh that leaves it, and covers it again on its return", () => {
  const mesh = box(scene);
  applyToon(scene, mark(4));
  scene.removeMesh(mesh);
  scene.render();
  expect(marksOf(mesh)).toEqual(PLAIN);

  scene.addMesh(mesh);
  scene.render();

  expect(marksOf(mesh)).toEqual([4, 4]);
});

test("a scene leaves skyboxes alone, also those set up after they were made", () => {
  const far = Object.assign(box(scene), { infiniteDistance: true });
  applyToon(scene);
  const sky = box(scene);
  sky.material.reflectionTexture = Object.assign(new Texture(null, scene), { coordinatesMode: Texture.SKYBOX_MODE });

  scene.render();

  expect([far, sky].map(marksOf)).toEqual([PLAIN, PLAIN]);
});

test("a swapped material takes the look, and the old one loses it", () => {
  const source = box(scene);
  const old = source.material;
  applyToon(source.createInstance("instance"), mark(4));

  source.material = new StandardMaterial("new", scene);
  scene.render();

  expect([bandsOf(old), bandsOf(source.material)]).toEqual([null, 4]);
});

test("a MultiMaterial is shaded through its parts, also those put in later", () => {
  const [first, second] = [new StandardMaterial("a", scene), new StandardMaterial("b", scene)];
  const multi = Object.assign(new MultiMaterial("multi", scene), { subMaterials: [first, null] });
  const look = applyToon(box(scene, "box", multi), mark(4));
  scene.render();
  expect([bandsOf(first), look.skipped]).toEqual([4, []]);

  multi.subMaterials[0] = second;
  scene.render();

  expect([first, second].map(bandsOf)).toEqual([null, 4]);
});

test("a MultiMaterial target shades parts put in later, and bears empty places", () => {
  const [first, second] = [new StandardMaterial("a", scene), new StandardMaterial("b", scene)];
  const multi = Object.assign(new MultiMaterial("multi", scene), { subMaterials: [first, undefined] });
  box(scene, "box", multi);
  applyToon(multi, mark(4));

  multi.subMaterials[0] = second;
  scene.render();

  expect([first, second].map(bandsOf)).toEqual([null, 4]);
});

test("a level of detail is shaded with its master, and takes its line from it", () => {
  const [master, level] = [box(scene), box(scene)];
  master.addLODLevel(10, level);
  applyToon(master, mark(4));
  expect([master, level].map(marksOf)).toEqual([
    [4, 4],
    [4, undefined],
  ]);
});

test("a material that takes no plugin is listed once with the reason, and its meshes get ink", () => {
  const material = new ShaderMaterial("custom", scene, { vertexSource: "", fragmentSource: "" });
  const meshes = [box(scene, "a", material), box(scene, "b", material)];

  const { skipped } = applyToon(scene, mark(4));

  expect(skipped.map((entry) => entry.material.name)).toEqual(["custom"]);
  expect(skipped[0].reason).toContain("ShaderMaterial");
  expect(meshes.map(widthOf)).toEqual([4, 4]);
});

describe("exclude", () => {
  const exclude = (mesh) => mesh.name === "eyes";

  test("gives no ink and brings no material in, and can be changed", () => {
    const [eyes, body] = [box(scene, "eyes"), box(scene, "body")];
    const look = applyToon(scene, { ...mark(4), exclude });
    look.set({ bands: 5 });
    expect([eyes, body].map(marksOf)).toEqual([PLAIN, [5, 4]]);

    look.set({ exclude: (mesh) => !exclude(mesh) });

    expect([eyes, body].map(marksOf)).toEqual([[5, 4], PLAIN]);
  });

  test("keeps an instance from inheriting its source's line", () => {
    const eyes = box(scene).createInstance("eyes");
    const look = applyToon(scene, { exclude });
    expect(widthOf(eyes)).toBe(false);
    look.dispose();
    expect(widthOf(eyes)).toBe(undefined);
  });

  test("leaves what an earlier look gives", () => {
    const eyes = box(scene).createInstance("eyes");
    applyToon(scene, mark(2));
    applyToon(scene, { ...mark(4), exclude });
    expect(widthOf(eyes)).toBe(2);
  });

  test("is asked once a mesh, and never in a steady frame", () => {
    const spy = jest.fn(exclude);
    for (let i = 0; i < 5; i++) box(scene);
    applyToon(scene, { exclude: spy });
    for (let i = 0; i < 3; i++) scene.render();
    expect(spy).toHaveBeenCalledTimes(5);
  });
});

describe("a mesh with no material", () => {
  test("gets a copy of the default one for as long as the look lasts", () => {
    scene.defaultMaterial.diffuseColor.set(1, 0, 0);
    const [bare, explicit] = [box(scene, "bare", null), box(scene, "explicit", scene.defaultMaterial)];
    const empty = new Mesh("empty", scene);
    const look = applyToon(scene, mark(4));
    expect([bare, explicit, empty].map((mesh) => bandsOf(mesh.material))).toEqual([4, 4, null]);
    expect(bare.material.diffuseColor.asArray()).toEqual([1, 0, 0]);
    const copy = bare.clone("copy");

    look.dispose();

    expect([bare, explicit, copy].map((mesh) => mesh.material?.name)).toEqual([
      undefined,
      "default material",
      undefined,
    ]);
    expect([toonPluginOf(scene.defaultMaterial) ?? null, scene.materials.length]).toEqual([null, 1]);
  });

  test("keeps a material that the user gives it, and gets the copy again when that goes", () => {
    const [kept, lost] = [box(scene, "kept", null), box(scene, "lost", null)];
    const look = applyToon(scene, mark(4));
    kept.material = new StandardMaterial("own", scene);
    lost.material.dispose();
    scene.render();
    expect([kept, lost].map(marksOf)).toEqual([
      [4, 4],
      [4, 4],
    ]);

    look.dispose();

    expect([kept.material.name, lost.material]).toEqual(["own", null]);
  });

  test("gets it when its geometry comes late", () => {
    const mesh = new Mesh("late", scene);
    applyToon(scene, mark(4));
    scene.render();
    CreateBoxVertexData({}).applyToMesh(mesh);
    scene.render();
    expect(bandsOf(mesh.material)).toBe(4);
  });

  test("under two looks shows each one's shading", () => {
    const [hero, other] = [box(scene, "hero", null), box(scene, "other", null)];
    const first = applyToon(scene, mark(2));
    applyToon(hero, mark(4));
    scene.render();
    expect([hero, other].map(marksOf)).toEqual([
      [4, 4],
      [2, 2],
    ]);
    first.dispose();
    expect([marksOf(hero), other.material]).toEqual([[4, 4], null]);
  });
});

test.each([
  ["the node", () => box(scene)],
  ["the material", () => box(scene).material],
  ["the material", () => new MultiMaterial("multi", scene)],
  ["the asset container", () => new AssetContainer(scene)],
  ["the scene", createScene],
])("%s, once disposed, is refused and nothing changes", (name, create) => {
  const [mesh, target] = [box(scene), create()];
  target.dispose();
  expect(() => applyToon([mesh, target])).toThrow(new RegExp(`${name}.* has been disposed`));
  expect(marksOf(mesh)).toEqual(PLAIN);
});

test.each([undefined, null, "hero", {}])("%p is no target", (target) => {
  expect(() => applyToon(target)).toThrow("must be a Scene, an AssetContainer, a Node, a Material or an array");
});

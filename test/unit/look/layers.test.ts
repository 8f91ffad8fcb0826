import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import fc from "fast-check";
import { applyToon, OutlineRenderer, ToonMaterialPlugin } from "../../../src/index.js";
import { toonPluginOf } from "../../../src/shading/toonMaterialPlugin.js";
import { bandsOf, box, createScene, mark, marksOf, PLAIN, widthOf } from "./support.js";

let scene, mesh;
beforeEach(() => (mesh = box((scene = createScene()))));

test("the later look wins, even over a change to the earlier one", () => {
  const [earlier, later] = [applyToon(scene, mark(2)), applyToon(mesh, { bands: 4, outline: false })];
  earlier.set(mark(3));
  expect(marksOf(mesh)).toEqual([4, false]);
  later.dispose();
  later.dispose();
  expect(marksOf(mesh)).toEqual([3, 3]);
});

test("applying twice makes one plugin", () => {
  applyToon(scene);
  const plugin = toonPluginOf(mesh.material);
  applyToon(scene);
  expect(mesh.material.pluginManager._activePlugins.filter(({ name }) => name === "Toon").length).toBe(1);
  expect(toonPluginOf(mesh.material) === plugin).toBe(true);
});

test.each([true, false])("the user's own plugin (enabled: %p) and line return", (isEnabled) => {
  const plugin = Object.assign(new ToonMaterialPlugin(mesh.material, { bands: 7 }), { isEnabled });
  OutlineRenderer.for(scene).addMesh(mesh, { width: 7 });
  const look = applyToon(scene, mark(2));
  expect(marksOf(mesh)).toEqual([2, 2]);

  look.dispose();

  expect([plugin.isEnabled, plugin.options.bands, widthOf(mesh)]).toEqual([isEnabled, 7, 7]);
});

test("what the user sets under a look outlives it, without the rest of the look", () => {
  const plugin = new ToonMaterialPlugin(mesh.material, { lights: "summed" });
  const look = applyToon(scene, { ...mark(2), lights: "combined" });
  plugin.set({ bands: 7 });
  OutlineRenderer.for(scene).addMesh(mesh, { width: 7 });
  scene.render();
  expect(marksOf(mesh)).toEqual([7, 7]);
  look.set(mark(3));
  expect(marksOf(mesh)).toEqual([3, 3]);

  look.dispose();

  expect([...marksOf(mesh), plugin.options.lights]).toEqual([7, 7, "summed"]);
});

test("a plugin that a look brought goes off with it, even after an edit", () => {
  const look = applyToon(scene);
  toonPluginOf(mesh.material).set({ bands: 7 });
  look.dispose();
  expect(marksOf(mesh)).toEqual(PLAIN);
});

test("a material cloned under a scene's look loses the look with the rest", () => {
  const look = applyToon(scene, mark(2));
  const copy = box(scene, "copy", mesh.material.clone("copy"));
  expect(bandsOf(copy.material)).toBe(2);
  look.dispose();
  expect(marksOf(copy)).toEqual(PLAIN);
});

test("clones of a covered mesh change and end with its looks, even after the original has gone", () => {
  const [earlier, later] = [applyToon(mesh, mark(2)), applyToon(mesh, mark(3))];
  const copy = mesh.clone("copy").clone("copy of a copy");
  mesh.dispose();
  later.set(mark(4));
  expect(marksOf(copy)).toEqual([4, 4]);
  later.dispose();
  expect(marksOf(copy)).toEqual([2, 2]);
  earlier.dispose();
  expect(marksOf(copy)).toEqual(PLAIN);
});

test("a clone's line can be changed on its own", () => {
  applyToon(mesh, mark(2));
  const copy = mesh.clone("copy");
  OutlineRenderer.for(scene).addMesh(copy, { width: 7 });
  scene.render();
  expect([mesh, copy].map(widthOf)).toEqual([2, 7]);
});

test("a disposed look leaves no observer behind", async () => {
  OutlineRenderer.for(scene);
  const observables = [scene, mesh, mesh.material].flatMap(Object.values).filter((value) => value?.notifyObservers);
  const counts = () => [...observables.map(({ observers }) => observers.length), scene._isReadyChecks.length];
  applyToon(scene).dispose();
  await new Promise((resolve) => setTimeout(resolve, 5));
  const before = counts();

  for (const target of [scene, mesh, mesh.material]) applyToon(target).dispose();
  await new Promise((resolve) => setTimeout(resolve, 5));

  expect(counts()).toEqual(before);
  expect(mesh.onMaterialChangedObservable.hasObservers()).toBe(false);
});

test("after any mix of steps, each mesh and material shows the latest live look that covers it", () => {
  const step = fc.tuple(
    fc.constantFrom("apply", "dispose", "set", "swap", "add", "clone", "remove"),
    fc.nat(99),
    fc.nat(99),
  );
  const pick = (list, index) => list[index % list.length];

  fc.assert(
    fc.property(fc.array(step, { minLength: 10, maxLength: 40 }), (steps) => {
      const scene = createScene();
      const materials = [null, ...["a", "b", "c"].map((name) => new StandardMaterial(name, scene))];
      const worn = new Map(materials.map((material) => [box(scene, "box", material), material]));
      let looks = [];
      for (const [action, a, b] of steps) {
        const [mesh, chosen, n] = [pick([...worn.keys()], a), pick(looks, a), 1 + (b % 16)];
        const target = b % 3 ? mesh : scene;
        if (action === "apply") looks.push({ targets: [target], n, look: applyToon(target, mark(n)) });
        if (action === "dispose") chosen?.look.dispose();
        if (action === "set" && chosen) chosen.look.set(mark((chosen.n = n)));
        if (action === "swap") worn.set(mesh, (mesh.material = pick(materials, b)));
        if (action === "add") worn.set(box(scene, "box", pick(materials, b)), pick(materials, b));
        if (action === "clone") {
          const clone = mesh.clone("clone");
          worn.set(clone, worn.get(mesh));
          for (const { targets } of looks) if (targets.includes(mesh)) targets.push(clone);
        }
        if (action === "remove" && worn.size > 1 && worn.delete(mesh)) mesh.dispose();
        looks = looks.filter(({ look }) => !look.isDisposed);
      }
      scene.isReady();

      const latest = (meshes) =>
        looks.findLast(({ targets }) => targets.some((target) => target === scene || meshes.includes(target)))?.n;
      for (const [mesh, material] of worn) {
        const sharers = material ? [...worn.keys()].filter((other) => worn.get(other) === material) : [mesh];
        expect(marksOf(mesh)).toEqual([latest(sharers) ?? null, latest([mesh])]);
      }
      for (const { look } of looks) look.dispose();
      for (const [mesh, material] of worn) {
        expect([mesh.material?.name, ...marksOf(mesh)]).toEqual([material?.name, ...PLAIN]);
      }
      scene.dispose();
    }),
    { seed: 2, numRuns: 200 },
  );
});

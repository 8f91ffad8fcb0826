import { applyToon, OutlineRenderer, ToonMaterialPlugin, toonPluginOf } from "../../../src/index.js";
import { bandsOf, box, createScene, mark, marksOf, PLAIN, widthOf } from "./support.js";

let scene, mesh, ink;
beforeEach(() => {
  mesh = box((scene = createScene()));
  ink = OutlineRenderer.for(scene);
});

function edit(mesh, n) {
  toonPluginOf(mesh.material).bands = n;
  ink.addMesh(mesh, { width: n });
}

describe("a direct edit under a look", () => {
  test("stays while the look changes other options, and takes those changes", () => {
    const look = applyToon(scene, mark(2));
    edit(mesh, 7);
    look.set({ lights: "summed", outline: { alpha: 0.5 } });
    expect([...marksOf(mesh), toonPluginOf(mesh.material).lights, ink.optionsOf(mesh).alpha]).toEqual([
      7,
      7,
      "summed",
      0.5,
    ]);

    look.dispose();

    expect([...marksOf(mesh), ink.optionsOf(mesh).alpha]).toEqual([null, 7, 1]);
  });

  test.each([mark(2), { preset: "default", ...mark(2) }])(
    "gives way to %j, though the look had those values",
    (options) => {
      const look = applyToon(scene, mark(2));
      edit(mesh, 7);
      look.set(options);
      expect(marksOf(mesh)).toEqual([2, 2]);
    },
  );

  test("gives way to options that it cannot hold with", () => {
    const look = applyToon(scene, { outline: { width: 2, fade: { start: 1, end: 50 } } });
    ink.addMesh(mesh, { width: 7, fade: { start: 30 } });
    look.set({ outline: { fade: { end: 10 } } });
    expect(ink.optionsOf(mesh).fade).toEqual({ start: 1, end: 10 });
  });

  test("is not disturbed by a lower look, and returns after a higher one", () => {
    const lower = applyToon(scene, mark(2));
    applyToon(mesh, mark(3));
    edit(mesh, 7);
    lower.set(mark(4));
    lower.dispose();
    expect(marksOf(mesh)).toEqual([7, 7]);

    const selection = applyToon(mesh, mark(5));
    expect(marksOf(mesh)).toEqual([5, 5]);
    selection.dispose();

    expect(marksOf(mesh)).toEqual([7, 7]);
  });

  test("that switches things off holds until a preset", () => {
    const look = applyToon(scene, mark(2));
    toonPluginOf(mesh.material).isEnabled = false;
    ink.removeMesh(mesh);
    look.set(mark(3));
    expect(marksOf(mesh)).toEqual(PLAIN);

    look.set({ preset: "default", ...mark(4) });

    expect(marksOf(mesh)).toEqual([4, 4]);
  });

  test("of a nested option keeps none of the look's neighbouring ones", () => {
    const toon = new ToonMaterialPlugin(mesh.material, { rim: { color: "#00ff00" } });
    const look = applyToon(scene, { rim: { color: "#ff0000" } });
    toon.set({ rim: { threshold: 0.77 } });
    look.dispose();
    expect([toon.options.rim.color.toHexString(), toon.options.rim.threshold]).toEqual(["#00FF00", 0.77]);
  });

  test("that holds only with the look's values ends with it", () => {
    const toon = new ToonMaterialPlugin(mesh.material, { lightLimits: { min: 0.5 } });
    const look = applyToon(scene, { lightLimits: { min: 0 } });
    toon.set({ lightLimits: { max: 0.3 } });
    look.dispose();
    expect(toon.lightLimits).toEqual({ min: 0.5, max: 1 });
  });

  test("leaves no plugin on that an earlier look brought", () => {
    applyToon(scene).dispose();
    const look = applyToon(scene);
    toonPluginOf(mesh.material).isEnabled = false;
    look.set(mark(3));
    toonPluginOf(mesh.material).isEnabled = true;
    look.dispose();
    expect(marksOf(mesh)).toEqual(PLAIN);
  });

  test("that makes a plugin outlives the look", () => {
    const look = applyToon(scene, mark(2));
    new ToonMaterialPlugin(mesh.material, { bands: 7 });
    look.dispose();
    expect(bandsOf(mesh.material)).toBe(7);
  });
});

describe.each(["scene", "mesh"])("under the look of a %s, a clone", (kind) => {
  const apply = (options) => applyToon(kind === "scene" ? scene : mesh, { ...mark(2), ...options });

  test("can be edited before its first frame", () => {
    const look = apply();
    const copy = mesh.clone("copy");
    copy.material = mesh.material.clone("copy");
    edit(copy, 7);
    scene.render();
    expect([...marksOf(mesh), ...marksOf(copy)]).toEqual([2, 2, 7, 7]);

    look.dispose();

    expect(marksOf(copy)).toEqual([null, 7]);
  });

  test("that is excluded loses the line it was copied with", () => {
    apply({ exclude: ({ name }) => name === "eyes" });
    const eyes = mesh.clone("eyes");
    scene.render();
    expect(widthOf(eyes)).toBe(undefined);
  });

  test("that leaves the scene at once still ends with the look", () => {
    mesh.material = null;
    const look = apply();
    const pooled = mesh.clone("pooled");
    scene.removeMesh(pooled);
    look.dispose();
    expect([pooled.material, widthOf(pooled)]).toEqual([null, undefined]);
  });

  test("has its original's edit, and then its original's own line", () => {
    ink.addMesh(mesh, { width: 7 });
    const look = apply();
    const early = mesh.clone("early");
    ink.addMesh(mesh, { width: 8 });
    const late = mesh.clone("late");
    scene.render();
    expect([early, late].map(widthOf)).toEqual([2, 8]);

    look.dispose();

    expect([early, late].map(widthOf)).toEqual([7, 8]);
  });
});

test("a material cloned under a look gets its original's own plugin back", () => {
  const other = box(scene, "other");
  new ToonMaterialPlugin(mesh.material, { bands: 7 });
  const look = applyToon(scene, mark(2));
  look.set(mark(3));
  const copies = [mesh, other].map(({ material }) => box(scene, "copy", material.clone("copy")).material);
  scene.render();
  expect(copies.map(bandsOf)).toEqual([3, 3]);

  look.dispose();

  expect(copies.map(bandsOf)).toEqual([7, null]);
});

test("a material cloned under a look that has gone is the user's own", () => {
  const look = applyToon(mesh, mark(2));
  const other = box(scene, "other", mesh.material.clone("other"));
  look.dispose();
  applyToon(scene, mark(3)).dispose();
  expect(bandsOf(other.material)).toBe(2);
});

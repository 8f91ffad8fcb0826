import { hash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildStudio } from "../../../scripts/studio.js";
import { lookParameters, readLook } from "../../../src/look/parameters.js";
import { optionsIn } from "../../../src/options/paths.js";
import { modelOf, mtoon0 } from "../mtoon/files.js";
import { animatedGltf } from "../package/animatedGltf.js";
import { launchBrowser } from "../../../scripts/browser.js";
import { serveFolder, watchFaults } from "../support/site.js";
import { BABYLON_FILE, gltfWithSideFile, OBJ_FILES, STL_FILE } from "./models.js";

const root = mkdtempSync(join(tmpdir(), "babylon-toon-"));
let browser, site, page, faults;

// The static build, from a folder below the root, on a phone's width. The tests share the page, in order.
beforeAll(async () => {
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(root), buildStudio(join(root, "studio"))]);
  const permissions = ["clipboard-read", "clipboard-write"];
  page = await browser.newPage({ viewport: { width: 360, height: 560 }, reducedMotion: "reduce", permissions });
  page.setDefaultTimeout(120_000);
  faults = await watchFaults(page, site.url);
  await page.goto(`${site.url}studio/#look=${encodeURIComponent('{"outline":{"width":3}}')}`);
});
afterAll(async () => {
  await Promise.all([browser?.close(), site?.close()]);
  rmSync(root, { recursive: true, force: true });
});
afterEach(() => expect(faults.splice(0)).toEqual([]));

/** The picture alone, once it has settled. */
async function view() {
  await page.waitForSelector("#view[aria-busy=false]");
  const style = "#stage > :not(#view) { opacity: 0 !important } #view canvas:focus { outline: none !important }";
  return hash("sha1", await page.locator("#view").screenshot({ style }));
}

async function open(files: Record<string, string | Uint8Array>) {
  const asFile = ([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) });
  await page.setInputFiles("#files", Object.entries(files).map(asFile));
  await page.waitForSelector("#toast:not(.work)", { state: "attached" });
  return page.textContent("#status");
}

const choose = (name: string) => page.getByRole("radio", { name, exact: true }).click();
const field = (path: string) => page.locator(`[data-option="${path}"] input:not([type=range])`).last();
const code = async () => (await page.textContent("#code")).replace(/\s/g, "");

async function download(button: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(button).click()]);
  return readFileSync(await file.path());
}

async function copy(button: string) {
  await page.getByText(button).click();
  await page.waitForSelector(`#status:has-text("Copied the ${button.slice(5)}")`);
  return page.evaluate("navigator.clipboard.readText()");
}

test("it starts with the built-in scene and the link's look, and fits a phone", async () => {
  await view();

  expect(await page.textContent("#toon-cost")).toMatch(/^[1-9]\d+ draws · [\d.]+ ms/);
  expect(await field("outline.width").inputValue()).toBe("3");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(await page.$$eval("#presets img", (images) => images.filter((image) => !image.naturalWidth))).toEqual([]);
});

test.each([
  ["an .obj with its .mtl", OBJ_FILES, "clay"],
  ["an .stl", STL_FILE, "plain"],
  ["a .babylon", BABYLON_FILE, "stone"],
  ["a .gltf with a side file", gltfWithSideFile(), "material0"],
])("it opens %s", async (_, files, material) => {
  expect(await open(files)).toBe(`Opened ${Object.keys(files)[0]}`);
  expect(await page.locator("#scope option").allTextContents()).toEqual(["Whole scene", material]);
});

test("a .vrm keeps its author's look until one is chosen", async () => {
  expect(await open({ "avatar.vrm": modelOf([mtoon0()]) })).toContain("with its author's MToon look");
  const authored = await view();

  await choose("unlitOutline");
  expect(await view()).not.toBe(authored);
  await field("replaceAuthored").click();
  expect(await view()).toBe(authored);
  await choose("default");
  await field("replaceAuthored").click();
});

test("a dropped model plays, and its names stay text", async () => {
  const gltf = JSON.parse(animatedGltf());
  gltf.materials[0].name = "<i>coat</i>";
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "<i>capsule.gltf"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, JSON.stringify(gltf));
  await page.waitForSelector('#status:has-text("Opened <i>capsule.gltf")');
  const upright = await view();

  await page.getByLabel("Play").click();
  await page.waitForSelector('#toon-cost:has-text("ms a frame")');
  await page.getByLabel("Play").click();

  expect(await view()).not.toBe(upright);
  expect(await page.locator("i").count()).toBe(0);
});

test.each([
  [{ "<b>broken.glb": "not a model" }, "Could not open <b>broken.glb. The file is damaged"],
  [{ "alone.gltf": gltfWithSideFile()["capsule.gltf"] }, "It needs my mesh.bin."],
  [{ "look.json": '{ "bands": ' }, "It is damaged or cut short."],
  [{ "notes.txt": "" }, "The studio opens .glb"],
  [{ "look.json": '{ "bnads": 2 }' }, 'did you mean "bands"'],
])("a bad file gets a message, and the scene stays (%#)", async (files, message) => {
  const before = await view();

  expect(await open(files)).toContain(message);
  expect(await view()).toBe(before);
});

test("the keyboard picks a preset, edits an option, and moves the sun and the camera", async () => {
  const pictures = [await view()];
  const press = async (selector, ...keys) => {
    await page.focus(selector);
    for (const key of keys) await page.keyboard.press(key, { delay: selector === "canvas" ? 200 : 0 });
    pictures.push(await view());
  };

  await press("#open", "Tab", "Tab", "ArrowLeft");
  expect(await code()).toContain('preset:"lambertOutline"');
  await press("#presets :checked", "ArrowRight");
  await press('[aria-label="outline.width"]', "End");
  expect(await code()).toContain("applyToon(scene,{outline:{width:");
  await press("#sun", "ArrowRight", "ArrowRight");
  await press("canvas", "ArrowLeft");

  expect(pictures.map((picture) => pictures.indexOf(picture))).toEqual([0, 1, 0, 3, 4, 5]);
});

test("a value out of range is refused by name", async () => {
  const before = await code();

  await field("outline.alpha").fill("7");

  expect(await page.textContent("#status")).toContain('"outline.alpha" takes a number from 0 to 1');
  expect(await code()).toBe(before);
});

test("a click gives a material its own look, which the code, the file and the link all hold", async () => {
  await page.locator("#view").click();
  // Picking fits the bounds to the pose, and the shadow map follows them, so the plain picture is drawn after that.
  await field("outline.color").fill("00ff00");
  await page.getByText("Revert").click();
  const plain = await view();
  await field("outline.color").fill("ff0000");
  const red = await view();
  expect(red).not.toBe(plain);

  expect(await copy("Copy code")).toMatch(/applyToon\(named\("\\u003ci>coat.*"#ff0000"/s);
  const [link, file] = [await copy("Copy link"), await download("Save look")];
  expect(readLook(JSON.parse(file.toString()).materials["<i>coat</i>"]).outline).toMatchObject({ color: { r: 1 } });
  for (const restore of [() => open({ "look.json": file }), () => page.goto(link)]) {
    await page.getByText("Revert").click();
    expect(await view()).toBe(plain);
    await page.waitForURL((url) => !url.hash.includes("coat"));
    await restore();
    await page.getByText("Revert").waitFor();
    expect(await view()).toBe(red);
  }
});

test("Save PNG writes the picture", async () => {
  const png = await download("Save PNG");

  const redPixels = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      return pixels.filter((abgr) => abgr === 0xff0000ff).length;
    },
    [...png],
  );
  expect(redPixels).toBeGreaterThan(500);
});

test("the split shows each rival, in both engines, and slides away", async () => {
  const pictures = [await view()];
  for (const name of ["Original", "CellMaterial", "WebGPU"]) {
    await choose(name);
    pictures.push(await view());
  }
  expect(new Set(pictures.slice(0, 3)).size).toBe(3);
  expect(await page.textContent("#rival-cost")).toMatch(/^[1-9]\d* draws/);
  expect(await page.$$eval("canvas", (all) => all.map((canvas) => !!canvas.getContext("webgpu")))).toEqual([
    true,
    true,
  ]);

  await page.press("#split", "Home");
  const slid = await view();
  await choose("Off");
  expect(slid).not.toBe(pictures[3]);
  expect(await view()).toBe(slid);
});

test("every option has a control", async () => {
  const options = optionsIn(lookParameters.fields).filter(([, { shape }]) => shape.kind !== "function");
  // Nested controls are made when their group is switched on. In one task, no shader is compiled for them.
  const shown = await page.evaluate(() => {
    for (let off; (off = document.querySelector<HTMLElement>(".switch input:not(:checked)"));) off.click();
    const paths = [...document.querySelectorAll<HTMLElement>("[data-option]")].map((row) => row.dataset.option);
    document.querySelector<HTMLElement>("#revert").click();
    return paths.map((path) => path.replace(/\.[xyz]$/, ""));
  });

  const missing = options.map(([path]) => path.join(".")).filter((path) => !shown.includes(path));
  expect(missing.filter((path) => path !== "$schema")).toEqual(["version", "preset"]);
});

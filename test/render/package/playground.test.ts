import { servePlayground } from "../../../scripts/servePlayground.js";
import { launchBrowser } from "../support/browser.js";
import { animatedGltf } from "./animatedGltf.js";

let browser, playground, page;
const faults = [];

beforeAll(async () => {
  [browser, playground] = await Promise.all([launchBrowser(), servePlayground(0)]);
  page = await browser.newPage({ viewport: { width: 240, height: 320 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  await page.route(
    (url) => url.protocol.startsWith("http") && !url.href.startsWith(playground.url),
    (route) => {
      faults.push(`Asked the network for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(playground.url);
});
afterAll(() => Promise.all([browser?.close(), playground?.close()]));
afterEach(() => expect(faults).toEqual([]));

async function view() {
  await page.waitForSelector("canvas[aria-busy=false]");
  return page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => resolve(document.querySelector("canvas").toDataURL()))),
  );
}

const drop = (files: Record<string, string>) =>
  page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, Object.entries(files));

const status = (start: string) => page.locator("#status", { hasText: start }).textContent();

test("the built-in scene draws, and a dropped model takes its place", async () => {
  const island = await view();

  await drop({ "capsule.gltf": animatedGltf() });

  expect(await status("Showing")).toBe("Showing capsule.gltf");
  expect(await view()).not.toBe(island);
});

test("the picker changes the look, and changes it back", async () => {
  const pictures = [];
  for (const label of ["Default", "Original", "unlitOutline", "Default"]) {
    await page.getByLabel(label).dispatchEvent("click");
    pictures.push(await view());
  }

  expect(pictures.map((picture) => pictures.indexOf(picture))).toEqual([0, 1, 2, 0]);
});

test("a broken file gets a message, with its name as text, and the scene stays", async () => {
  const before = await view();

  await drop({ "<b>broken.glb": "not a model" });

  expect(await status("Could not")).toContain("Could not open <b>broken.glb.");
  expect(await view()).toBe(before);
});

import { build, context } from "esbuild";
import { launchBrowser } from "../../../scripts/browser.js";
import { babylonAsGlobal, bundleBabylon } from "../support/bundle.js";
import { isInk } from "../support/inkMeasure.js";
import { Picture } from "../support/picture.js";

const [babylon, bundle, server, browser] = await Promise.all([
  bundleBabylon(),
  build({ entryPoints: ["test/render/look/app/page.ts"], bundle: true, write: false, plugins: [babylonAsGlobal] }),
  context({}),
  launchBrowser(),
]);
const origin = `http://127.0.0.1:${(await server.serve({ servedir: ".", host: "127.0.0.1", port: 0 })).port}`;
const script = bundle.outputFiles[0].text;
afterAll(() => Promise.all([browser.close(), server.dispose()]));

/** Calls functions of app/page.ts in a page that has run nothing else, or in a worker of that page. */
async function callFresh(calls, { inWorker = false } = {}) {
  const page = await browser.newPage();
  const faults = [];
  page.on("console", (message) => /error/.test(message.type()) && faults.push(message.text()));
  await page.goto(`${origin}/test/render/support/page.html`);
  const started = inWorker && page.waitForEvent("worker");
  if (inWorker) await page.evaluate(() => void (globalThis.worker = new Worker(URL.createObjectURL(new Blob([])))));
  else await page.addScriptTag({ url: `/${babylon}` });
  const host = (await started) || page;
  if (inWorker) await host.evaluate(`importScripts("${origin}/${babylon}")`);
  await host.evaluate(script);
  // Text crosses to Node far faster than a long array does.
  const results = await host.evaluate(async (list) => {
    const all = [];
    for (const [name, ...parameters] of list) all.push(await globalThis.app[name](...parameters));
    return JSON.stringify(all);
  }, calls);
  await page.close();
  expect(faults).toEqual([]);
  return JSON.parse(results);
}

const toPicture = (data) => new Picture({ data, width: 192, height: 96 } as ImageData);

describe.each(["webgl2", "webgpu"])("in %s", (backend) => {
  test("a saved scene and saved meshes give the same picture in a fresh page, and so does a worker", async () => {
    const [{ pixels, files }, onPage] = await callFresh([
      ["save", backend],
      ["draw", backend],
    ]);
    const [loaded] = await callFresh([["load", backend, files]]);
    const [inWorker] = await callFresh([["draw", backend]], { inWorker: true });

    expect(Math.min(...[pixels, onPage].map((each) => toPicture(each).count(isInk)))).toBeGreaterThan(1000);
    expect(loaded.map((each) => toPicture(each).differences(toPicture(pixels)))).toEqual([0, 0]);
    expect(toPicture(inWorker).differences(toPicture(onPage))).toBe(0);
  });
});

test("glTF export gives the plain model, and leaves the picture as it was", async () => {
  const [{ plain, toon, changedPixels }] = await callFresh([["exportGltf"]]);
  expect(plain.meshes.length).toBeGreaterThan(3);
  // A mesh with no material wears the look's copy of the default one.
  toon.materials.forEach((material) => (material.name = material.name.replace("toon ", "")));
  expect([toon, changedPixels]).toEqual([plain, 0]);
});

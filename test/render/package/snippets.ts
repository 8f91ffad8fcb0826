import { readdirSync, readFileSync } from "node:fs";
import { modelOf, mtoon0 } from "../mtoon/files.js";
import { Picture } from "../support/picture.js";

const SIZE = 128;
const isBlack = (color) => Math.max(...color) < 40;

/** For each snippet: which pixels are its line, and whether its shading, if it adds any, is in flat tones. */
const EXPECTED = {
  "firstLook.js": { isInk: isBlack, isFlat: true },
  "fresnelInk.js": { isInk: isBlack, isFlat: true },
  "globalRegistration.js": { isFlat: true },
  "halfLambert.js": { isInk: isBlack, isFlat: true },
  "lambertOutline.js": { isInk: isBlack, isFlat: false },
  "nodeMaterial.js": { isInk: isBlack, isFlat: true },
  "selectionOutline.js": { isInk: (color) => `${color}` === "255,122,0" },
  "unlitOutline.js": { isInk: isBlack, isFlat: true },
  "vrm.js": { isInk: isBlack, isFlat: true },
};

/** As the Playground does: the snippet is a module, `engine` and `canvas` are globals, and each run has new ones. */
async function runSnippet({ code, backend, size }) {
  const { BABYLON } = globalThis as never;
  globalThis.engine?.dispose();
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  document.body.replaceChildren(canvas);
  const engine = new BABYLON[backend](canvas, backend === "Engine" ? false : { antialias: false });
  await engine.initAsync?.();
  Object.assign(globalThis, { engine, canvas });
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const scene = await (await import(url)).createScene();
  await scene.whenReadyAsync();
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  const context = new OffscreenCanvas(size, size).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return JSON.stringify([...context.getImageData(0, 0, size, size).data]);
}

/** Runs every Playground snippet on a page with UMD Babylon. Its two URLs are answered from here. */
export function describeSnippets(openUmdPage) {
  describe.each(["Engine", "WebGPUEngine"])("a Playground snippet on %s", (backend) => {
    let page, faults;
    beforeAll(async () => {
      ({ page, faults } = await openUmdPage());
      const script = await page.getAttribute("script[src*=babylon-toon]", "src");
      const body = await page.evaluate(async (url) => (await fetch(url)).text(), script);
      await page.evaluate("delete globalThis.BABYLONTOON");
      const line = { _OutlineWidthMode: 1, _OutlineWidth: 5, _ShadeToony: 1, _IndirectLightIntensity: 0 };
      const avatar = modelOf([mtoon0(line)], { nodes: [{ translation: [0, 0.9, 0], scale: [0.6, 0.6, 0.6] }] });
      const headers = { "access-control-allow-origin": "*" };
      await page.route("http://127.0.0.1:8000/babylon-toon.umd.js", (route) => route.fulfill({ body }));
      await page.route("https://**/*.vrm", (route) => route.fulfill({ body: Buffer.from(avatar), headers }));
    });
    afterAll(() => page?.close());

    test.each(readdirSync("playground/snippets"))("%s", async (name) => {
      const code = readFileSync(`playground/snippets/${name}`, "utf8");
      const data = JSON.parse(await page.evaluate(runSnippet, { code, backend, size: SIZE }));
      const picture = new Picture({ data, width: SIZE, height: SIZE } as ImageData);

      const { isInk, isFlat } = EXPECTED[name];
      const tones = new Map();
      const isBody = (color) => `${color}` !== `${picture.at(0, 0)}` && !isInk?.(color);
      const body = picture.count((color) => isBody(color) && tones.set(`${color}`, (tones.get(`${color}`) ?? 0) + 1));
      const commonest = [...tones.values()].sort((a, b) => b - a).slice(0, 5);
      expect(faults).toEqual([]);
      expect(body).toBeGreaterThan(1000);
      if (isFlat !== undefined) expect(commonest.reduce((sum, count) => sum + count) / body > 0.6).toBe(isFlat);
      if (isInk) expect(picture.count(isInk)).toBeGreaterThan(50);
    });
  });
}

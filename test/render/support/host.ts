import { mkdirSync, writeFileSync } from "node:fs";
import { build, context } from "esbuild";
import { launchBrowser } from "../../../scripts/browser.js";
import { babylonAsGlobal, bundleBabylon } from "./bundle.js";

// WebGPU reports invalid shaders and pipelines as warnings, and then draws black.
const FAULT_WARNING = /WebGPU uncaptured|WGSL|GL_INVALID|INVALID_(OPERATION|VALUE|ENUM)/;

// Babylon lists all of a shader before the line that says what is wrong with it.
const SHADER_DUMP = /^BJS - \S+ (Uniforms|Attributes|Defines|Vertex code|Fragment code|Error compiling effect|1\t)/;

function savePicture(name, dataUrl) {
  mkdirSync("test-output", { recursive: true });
  writeFileSync(`test-output/${name}.png`, Buffer.from(dataUrl.split(",")[1], "base64"));
}

/** Loads a *.render.ts file in Chromium and declares each of its tests to Jest, once for each back end. */
export async function relayTests(path) {
  const [babylon, bundle, server, browser] = await Promise.all([
    bundleBabylon(),
    build({ entryPoints: [path], bundle: true, write: false, plugins: [babylonAsGlobal] }),
    context({}),
    launchBrowser(),
  ]);
  const { port } = await server.serve({ servedir: ".", host: "127.0.0.1", port: 0 });
  let faults = [];

  async function openPage() {
    const page = await browser.newPage();
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" || FAULT_WARNING.test(text)) faults.push(text.slice(0, 1500));
      else if (message.type() === "info") process.stdout.write(`${text}\n`);
    });
    await page.exposeFunction("savePicture", savePicture);
    await page.goto(`http://127.0.0.1:${port}/test/render/support/page.html`);
    await page.addScriptTag({ url: `/${babylon}` });
    await page.addScriptTag({ content: bundle.outputFiles[0].text });
    return page;
  }

  const sharedPage = await openPage();
  const declared = await sharedPage.evaluate("window.renderTests?.list() ?? []");
  const close = () => Promise.all([browser.close(), server.dispose()]);
  afterAll(close);
  if (faults.length > 0) {
    await close();
    throw new Error(faults.join("\n"));
  }

  describe.each(["webgl2", "webgpu"])("%s", (backend) => {
    declared.forEach(({ name, only, ownPage }, index) => {
      if (only && only !== backend) return;
      test(name, async () => {
        faults = [];
        const page = ownPage ? await openPage() : sharedPage;
        const failure = await page.evaluate(`renderTests.run(${index}, "${backend}")`);
        if (ownPage) await page.close();
        expect(
          [...new Set(faults)]
            .filter((text) => !SHADER_DUMP.test(text))
            .slice(0, 3)
            .concat(failure ?? []),
        ).toEqual([]);
      });
    });
  });
}

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { publint } from "publint";
import { samplesIn } from "../../unit/docs/samples.js";
import { modelOf, mtoon1 } from "../mtoon/files.js";
import { launchBrowser } from "../../../scripts/browser.js";
import { colorDistance, Picture } from "../support/picture.js";
import { serveFolder, watchFaults } from "../support/site.js";
import { animatedGltf } from "./animatedGltf.js";
import { app, filesOf, gitApp, install, installed, root, run, tarball, tool } from "./install.js";
import { describeSnippets } from "./snippets.js";

let browser, site;

beforeAll(async () => {
  await install();
  for (const folder of [app, gitApp]) cpSync("test/render/package/app", folder, { recursive: true });
  writeFileSync(join(app, "capsule.gltf"), animatedGltf());
  const line = {
    outlineWidthMode: "worldCoordinates",
    outlineWidthFactor: 0.1,
    outlineColorFactor: [1, 0, 0],
    outlineLightingMixFactor: 0,
  };
  writeFileSync(
    join(app, "ball.vrm"),
    modelOf([mtoon1(line, { color: [0, 1, 0, 1] })], { extensionsRequired: ["VRMC_vrm"] }),
  );
  await Promise.all([
    tool(app, "webpack/bin/webpack.js", "./esm.js", "--mode=production", "--no-optimization-minimize", "-o", "webpack"),
    tool(gitApp, "vite/bin/vite.js", "build", "--minify=false"),
  ]);
  cpSync(join(gitApp, "dist/index.html"), join(app, "vite.html"));
  cpSync(join(gitApp, "dist/assets"), join(app, "assets"), { recursive: true });
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(app)]);
}, 600_000);

afterAll(async () => {
  await Promise.all([browser?.close(), site?.close()]);
  rmSync(root, { recursive: true, force: true });
});

async function openPage(name) {
  const page = await browser.newPage();
  const faults = await watchFaults(page, site.url);
  await page.goto(`${site.url}${name}.html`);
  return { page, faults };
}

async function evaluateIn(pageName, expression) {
  const { page, faults } = await openPage(pageName);
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  const result = await Promise.race([page.evaluate(expression), failure]).finally(() => page.close());
  expect(faults).toEqual([]);
  return result;
}

const toPicture = (data) => new Picture({ data, width: 128, height: 128 } as ImageData);
const isInk = ([r, g, b]) => r > 200 && g < 50 && b < 50;
const isBody = ([r, , b]) => r < 200 && b < 200;

/** The share of the body that its four most common colours cover. */
function flatShare(picture) {
  const counts = new Map();
  const body = picture.count((color) => isBody(color) && counts.set(`${color}`, (counts.get(`${color}`) ?? 0) + 1));
  const top = [...counts.values()].sort((a, b) => b - a).slice(0, 4);
  return { tones: counts.size, share: top.reduce((sum, count) => sum + count) / body };
}

describe.each(["webpack", "vite", "umd"])("the %s app", (pageName) => {
  test.each(["webgl2", "webgpu"])("shades and outlines an animated glTF in %s", async (backend) => {
    const shots = JSON.parse(await evaluateIn(pageName, `film("${backend}").then(JSON.stringify)`));

    expect(toPicture(shots.plain.bent).differences(toPicture(shots.plain.upright), 100)).toBeGreaterThan(500);
    for (const pose of ["upright", "bent"]) {
      const [plain, toon] = [toPicture(shots.plain[pose]), toPicture(shots.toon[pose])];
      const isWithin = (reach, x, y) =>
        [-reach, 0, reach].some((dx) => [-reach, 0, reach].some((dy) => isBody(plain.at(x + dx, y + dy))));
      const beside = (x, y) => !isBody(plain.at(x, y)) && isWithin(1, x, y);

      expect(flatShare(plain).share).toBeLessThan(0.4);
      expect(flatShare(toon).share).toBeGreaterThan(0.8);
      expect(flatShare(toon).tones).toBeGreaterThan(1);
      expect(toon.count((color, x, y) => beside(x, y) && isInk(color))).toBeGreaterThan(200);
      expect(toon.count((color, x, y) => beside(x, y) && !isInk(color))).toBeLessThan(3);
      expect(toon.count((color, x, y) => isInk(color) && !isWithin(6, x, y))).toBe(0);
    }
    expect(toPicture(shots.restored).differences(toPicture(shots.plain.bent))).toBe(0);
  });

  test.each(["webgl2", "webgpu"])("opens a .vrm after registerMToon in %s", async (backend) => {
    const picture = toPicture(JSON.parse(await evaluateIn(pageName, `showVrm("${backend}").then(JSON.stringify)`)));

    // Half of the sky's light, on pure green.
    expect(colorDistance(picture.at(64, 64), [0, 187.5, 0])).toBeLessThan(1);
    expect(picture.count(isInk)).toBeGreaterThan(800);
  });
});

test("the UMD build loads on a page without the loaders, and registerMToon then asks for them", async () => {
  const page = readFileSync(join(app, "umd.html"), "utf8");
  writeFileSync(join(app, "bare.html"), page.replace(/.*babylonjs-loaders.*/, ""));

  await expect(evaluateIn("bare", "BABYLONTOON.registerMToon()")).rejects.toThrow("Load babylonjs-loaders");
});

test("every value imported from Babylon is on its UMD global", async () => {
  const names = readdirSync(join(installed, "dist/esm"), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".js"))
    .flatMap((path) => [
      ...readFileSync(join(installed, "dist/esm", path), "utf8").matchAll(/import \{([^}]*)\} from "@babylonjs\/core/g),
    ])
    .flatMap(([, list]) => list.replace(/ as \w+/g, "").match(/\w+/g) ?? []);

  expect(names).toContain("MaterialPluginBase");
  expect(await evaluateIn("umd", `${JSON.stringify(names)}.filter((name) => !(name in BABYLON))`)).toEqual([]);
});

describeSnippets(() => openPage("umd"));

test("the git URL installs the same files as the tarball", () => {
  // Webpack numbers its modules by their paths, which differ between the two builds.
  const expected = { ...filesOf(installed), [join("dist/babylon-toon.umd.js")]: expect.any(String) };

  expect(filesOf(join(gitApp, "node_modules/babylon-toon"))).toEqual(expected);
});

test("publint and Are the Types Wrong find nothing", async () => {
  const { messages } = await publint({ pkgDir: installed, pack: false, level: "warning" });

  expect(messages).toEqual([]);
  // The package is ES modules only, as Babylon is.
  expect(await tool(app, "@arethetypeswrong/cli/dist/index.js", tarball(), "--profile=esm-only")).toContain("🟢");
});

test("a typed program compiles under bundler and nodenext resolution, and runs in Node with no DOM", async () => {
  const tsc = (...flags) => tool(app, "typescript/bin/tsc", "headless.ts", "--strict", "--skipLibCheck", ...flags);
  await Promise.all([
    tsc("--module", "esnext", "--moduleResolution", "bundler", "--noEmit"),
    tsc("--module", "nodenext"),
  ]);

  expect(await run(app, process.execPath, "headless.js")).toContain('{"bands":4,"hasInk":true}');
});

describe("the manual's Jest recipe", () => {
  const samples = samplesIn("docs/testing.md");
  const configs = samples.filter(({ language }) => language === "json").map(({ code }) => code);

  test.each([
    ["CommonJS", configs[0], []],
    ["ES modules", configs[1], ["--experimental-vm-modules"]],
  ])("passes with %s", async (_, config, flags) => {
    writeFileSync(join(app, "jest.config.json"), config);
    writeFileSync(join(app, "toon.test.ts"), samples.find(({ language }) => language === "ts").code);
    const jest = resolve("node_modules/jest/bin/jest.js");

    const report = await run(app, process.execPath, ...flags, jest, "--json", "--cacheDirectory", join(root, "jest"));

    expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: 1 });
  });
});

describe("a user's bundle", () => {
  async function bundle(contents) {
    const { outputFiles, metafile } = await build({
      stdin: { contents, resolveDir: app },
      external: ["@babylonjs/*", "meshoptimizer"],
      bundle: true,
      minify: true,
      format: "esm",
      metafile: true,
      write: false,
    });
    const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
    return {
      code: outputFiles[0].text,
      files: inputs.flatMap(([path, use]) => (use.bytesInOutput ? path : [])).join(),
    };
  }

  test("has no comments or indentation in its shaders", async () => {
    const { code } = await bundle('export * from "babylon-toon"');

    expect(code).toContain("fn ");
    expect(code).not.toMatch(/^[ \t]|^\/\/ /m);
  });

  test("of the main entry imports nothing from the loaders", async () => {
    expect((await bundle('export * from "babylon-toon"')).code).not.toContain("@babylonjs/loaders");
    expect((await bundle('export * from "babylon-toon/mtoon"')).code).toContain("@babylonjs/loaders");
  });

  test.each([
    ["ToonMaterialPlugin", "/shading/", "/outline/"],
    ["OutlineRenderer", "/outline/", "/shading/"],
  ])("takes %s without the other half", async (name, own, other) => {
    const { files } = await bundle(`export { ${name} } from "babylon-toon"`);

    expect(files).toContain(own);
    expect(files).not.toContain(other);
  });
});

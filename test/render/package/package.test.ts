import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build, context } from "esbuild";
import { modelOf, mtoon1 } from "../mtoon/files.js";
import { launchBrowser } from "../support/browser.js";
import { colorDistance, Picture } from "../support/picture.js";
import { animatedGltf } from "./animatedGltf.js";

const app = mkdtempSync(join(tmpdir(), "babylon-toon-"));
const installed = join(app, "node_modules/babylon-toon");
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args);
let browser, server, origin;

beforeAll(async () => {
  npm(".", "pack", "--pack-destination", app);
  const [tarball] = readdirSync(app);
  cpSync("test/render/package/app", app, { recursive: true });
  writeFileSync(join(app, "package.json"), JSON.stringify({ type: "module" }));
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
  npm(app, "install", `./${tarball}`, "--prefer-offline", "--legacy-peer-deps", "--no-audit");
  // The peers are linked, so that the Babylon under test is the one installed here.
  for (const name of ["@babylonjs", "babylonjs", "babylonjs-loaders"]) {
    symlinkSync(resolve("node_modules", name), join(app, "node_modules", name), "junction");
  }
  // Unsplit, esbuild leaves some of the modules that Babylon imports dynamically uninitialised.
  await build({
    absWorkingDir: app,
    entryPoints: ["esm.js"],
    outdir: "out",
    bundle: true,
    splitting: true,
    format: "esm",
  });
  [browser, server] = await Promise.all([launchBrowser(), context({})]);
  origin = `http://127.0.0.1:${(await server.serve({ servedir: app, host: "127.0.0.1", port: 0 })).port}`;
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.dispose()]);
  rmSync(app, { recursive: true, force: true });
});

async function evaluateIn(pageName, expression) {
  const page = await browser.newPage();
  const faults = [];
  page.on("console", (message) => {
    if (message.type() === "error" || /WebGPU uncaptured|side.effect/i.test(message.text()))
      faults.push(message.text());
  });
  await page.goto(`${origin}/${pageName}.html`);
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  const result = await Promise.race([page.evaluate(expression), failure]);
  await page.close();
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

describe.each(["esm", "umd"])("the %s build", (pageName) => {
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
    const picture = toPicture(await evaluateIn(pageName, `showVrm("${backend}")`));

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

test("a typed program compiles against the package, and runs in Node with no DOM", () => {
  const tsc = resolve("node_modules/typescript/bin/tsc");
  run(app, process.execPath, tsc, "headless.ts", "--strict", "--skipLibCheck", "--module", "nodenext");

  expect(run(app, process.execPath, "headless.js")).toContain('{"bands":4,"hasInk":true}');
});

test("a CommonJS Jest project can use the package, with the README's setting", () => {
  const [setting] = /^\{ "transformIgnorePatterns".*/m.exec(readFileSync("README.md", "utf8"));
  const transform = { "\\.[jt]s$": resolve("node_modules/@swc/jest") };
  const config = { ...JSON.parse(setting), transform, testMatch: ["**/headless.spec.cjs"] };
  writeFileSync(join(app, "headless.spec.cjs"), 'test("runs", () => void require("./headless.ts"));');

  const jest = resolve("node_modules/jest/bin/jest.js");
  expect(run(app, process.execPath, jest, "--config", JSON.stringify(config))).toContain('"hasInk":true');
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

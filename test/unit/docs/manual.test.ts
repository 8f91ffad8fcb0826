import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { optionsPage } from "../../../scripts/optionsPage.js";
import { lookParameters } from "../../../src/look/parameters.js";
import { PAGES, samplesIn } from "./samples.js";

// What a sample may use without declaring it.
const GIVEN = `declare global {
const scene: import("@babylonjs/core").Scene;
const engine: import("@babylonjs/core").AbstractEngine;
const camera: import("@babylonjs/core").ArcRotateCamera;
const mesh: import("@babylonjs/core").Mesh;
const hero: import("@babylonjs/core").Mesh;
const material: import("@babylonjs/core").StandardMaterial;
const look: import("babylon-toon").Look;
const ink: import("babylon-toon").OutlineRenderer;
const toon: import("babylon-toon").ToonMaterialPlugin;
const BABYLONTOON: typeof import("babylon-toon") & typeof import("babylon-toon/mtoon") & typeof import("babylon-toon/inspector");
// The architecture page's sample is a file of the library's own.
const { feature }: typeof import("../src/shading/feature.js");
const { group, switchable }: typeof import("../src/options/group.js");
const { share }: typeof import("../src/options/values.js");
}`;

const samples = PAGES.flatMap(samplesIn);

function scriptOf({ language, code }) {
  if (language === "html")
    return [...code.matchAll(/<script[^>]*>(.*?)<\/script>/gs)].map(([, body]) => body).join("\n");
  return ["ts", "js"].includes(language) ? code : "";
}

test("every code sample compiles", () => {
  const pathOf = (name) => resolve(`docs/${name.replace(/\W/g, "_")}.ts`).replaceAll("\\", "/");
  const files = new Map(
    samples.filter(scriptOf).map((sample) => [pathOf(sample.place), `${scriptOf(sample)}\nexport {};`]),
  );
  files.set(pathOf("given"), GIVEN);
  const options = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.NodeNext,
    strict: true,
    skipLibCheck: true,
    types: [],
    paths: { "babylon-toon": [resolve("src/index.ts")], "babylon-toon/*": [resolve("src/*/index.ts")] },
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...files.keys()], options, host);

  const errors = [...files.keys()]
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);

  expect(files.size).toBeGreaterThan(20);
  expect(ts.formatDiagnostics(errors, host)).toBe("");
});

test("every other sample is JSON that parses, a command or plain text", () => {
  const isKnown = ({ language, code }) =>
    language === "json" ? JSON.parse(code) : ["ts", "js", "html", "sh", "text"].includes(language);

  expect(samples.filter((sample) => !isKnown(sample)).map(({ place }) => place)).toEqual([]);
});

test("links lead to files that exist, and the README lists every page", () => {
  const linksOf = (page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, link]) => join(dirname(page), link));

  expect(PAGES.flatMap(linksOf).filter((path) => !existsSync(path))).toEqual([]);
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(PAGES.slice(1).map((page) => join(page))));
});

test("the options page is what `npm run docs` writes", () => {
  const withoutPadding = (text) => text.replace(/ +/g, " ").replace(/-{3,}/g, "---");

  expect(withoutPadding(readFileSync("docs/options.md", "utf8"))).toBe(withoutPadding(optionsPage(lookParameters)));
});

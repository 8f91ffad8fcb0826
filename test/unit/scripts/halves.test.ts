import { build } from "esbuild";

/** The folders of `src` that leave code in a bundle of one export. */
async function foldersIn(name) {
  const { metafile } = await build({
    stdin: { contents: `export { ${name} } from "./src/index.js"`, resolveDir: "." },
    packages: "external",
    bundle: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const paths = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
  return [...new Set(paths.flatMap((path) => /^src\/(\w+)\//.exec(path)?.[1] ?? []))].sort();
}

test.each([
  ["ToonMaterialPlugin", ["engine", "options", "shading"]],
  ["OutlineRenderer", ["engine", "options", "outline"]],
  ["applyToon", ["engine", "look", "options", "outline", "shading"]],
])("an app that imports %s bundles only %j", async (name, folders) => {
  expect(await foldersIn(name)).toEqual(folders);
});

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { parse } from "node:path";
import { build, context } from "esbuild";

const DECODERS = ["Draco/draco_wasm_wrapper_gltf.js", "Draco/draco_decoder_gltf.wasm", "meshopt/meshopt_decoder.js"];

/** Copies scripts as they are: bundling would hide the globals that they define. */
const copyScripts = {
  name: "copy-scripts",
  setup(bundler) {
    bundler.onLoad({ filter: /core[\\/]assets[\\/]|\.umd\.js$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: "copy",
    }));
  },
};

const settings = (outdir, ...extraEntries) => ({
  entryPoints: [
    "playground/index.html",
    "playground/style.css",
    "playground/main.ts",
    "playground/thumbnails/*.jpg",
    ...DECODERS.map((path) => ({
      in: `node_modules/@babylonjs/core/assets/${path}`,
      out: `decoders/${parse(path).name}`,
    })),
    ...extraEntries,
  ],
  outbase: "playground",
  outdir,
  bundle: true,
  format: "esm",
  minify: true,
  loader: { ".html": "copy", ".jpg": "copy", ".woff2": "file" },
  plugins: [copyScripts],
});

/** Writes the studio as static files, which work from any folder of any host. */
export const buildStudio = (outdir) => build(settings(outdir));

/** Serves the studio on this machine only, rebuilt at each reload, with the UMD script that the snippets load. */
export async function serveStudio() {
  if (!existsSync("dist/babylon-toon.umd.js")) await import("./build.js");
  const script = { in: "dist/babylon-toon.umd.js", out: "babylon-toon.umd" };
  const bundler = await context({ ...settings("playground/dist", script), write: false });
  const { port } = await bundler.serve({ host: "127.0.0.1" });
  return { url: `http://127.0.0.1:${port}/`, close: () => bundler.dispose() };
}

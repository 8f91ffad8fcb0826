import { readFile } from "node:fs/promises";
import { parse } from "node:path";
import { context } from "esbuild";

const DECODERS = ["Draco/draco_wasm_wrapper_gltf.js", "Draco/draco_decoder_gltf.wasm", "meshopt/meshopt_decoder.js"];

/** Copies Babylon's decoders as they are: bundling would hide the globals that they define. */
const copyDecoders = {
  name: "copy-decoders",
  setup(bundler) {
    bundler.onLoad({ filter: /core[\\/]assets[\\/]/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: "copy",
    }));
  },
};

/** Serves the playground on this machine only, rebuilt at each reload. With no port, takes the first free from 8000. */
export async function servePlayground(port) {
  const bundler = await context({
    entryPoints: [
      "playground/index.html",
      "playground/style.css",
      "playground/main.ts",
      ...DECODERS.map((path) => ({
        in: `node_modules/@babylonjs/core/assets/${path}`,
        out: `decoders/${parse(path).name}`,
      })),
    ],
    outbase: "playground",
    outdir: "playground/dist",
    bundle: true,
    format: "esm",
    minifyWhitespace: true,
    loader: { ".html": "copy" },
    plugins: [copyDecoders],
    write: false,
  });
  const server = await bundler.serve({ host: "127.0.0.1", ...(port === undefined ? {} : { port }) });
  return { url: `http://127.0.0.1:${server.port}/`, close: () => bundler.dispose() };
}

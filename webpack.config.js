import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import webpack from "webpack";

const babylon = { root: "BABYLON", commonjs: "babylonjs", commonjs2: "babylonjs", amd: "babylonjs" };

// The script holds the dependencies too. The minifier moves this banner to a file beside it.
const licences = ["LICENSE", "node_modules/leven/license", "node_modules/meshoptimizer/LICENSE.md"]
  .map((path) => `${path}:\n\n${readFileSync(new URL(path, import.meta.url), "utf8")}`)
  .join("\n");

// The script for pages that load Babylon as the global BABYLON. `npm run build` makes its input first.
export default {
  mode: "production",
  context: fileURLToPath(new URL(".", import.meta.url)),
  entry: "./scripts/umd.js",
  output: {
    path: fileURLToPath(new URL("dist", import.meta.url)),
    filename: "babylon-toon.umd.js",
    library: { name: "BABYLONTOON", type: "umd" },
    globalObject: "globalThis",
  },
  resolve: {
    alias: {
      "@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js": fileURLToPath(
        new URL("scripts/umdLoaders.js", import.meta.url),
      ),
    },
  },
  externals: ({ request }, done) => done(null, /^@babylonjs\/core(\/|$)/.test(request) ? babylon : undefined),
  // One file: a dynamically imported module is included, but still runs only when it is asked for.
  module: { parser: { javascript: { dynamicImportMode: "eager" } } },
  plugins: [new webpack.BannerPlugin(licences)],
  performance: false,
};

import { existsSync, readFileSync, renameSync } from "node:fs";
import { build, type Plugin } from "esbuild";

const PACKAGES = ["core", "loaders", "materials", "serializers"].filter((name) =>
  existsSync(`node_modules/@babylonjs/${name}`),
);

/** Bundles all of Babylon as the global `BABYLON`, once per version, and returns the file's path. */
export async function bundleBabylon() {
  const versions = PACKAGES.map(
    (name) => JSON.parse(readFileSync(`node_modules/@babylonjs/${name}/package.json`, "utf8")).version,
  );
  const path = `node_modules/.cache/babylon-${versions.join("-")}.js`;
  if (!existsSync(path)) {
    // Test files run side by side, so the file appears under its name only when it is whole.
    const outfile = `${path}.${process.pid}`;
    const contents = PACKAGES.map((name) => `export * from "@babylonjs/${name}";`).join("\n");
    await build({
      stdin: { contents, resolveDir: "." },
      bundle: true,
      minifyWhitespace: true,
      globalName: "BABYLON",
      outfile,
      logLevel: "error",
    });
    renameSync(outfile, path);
  }
  return path;
}

/** Points every Babylon import at that global, as the UMD build does. */
export const babylonAsGlobal: Plugin = {
  name: "babylon-as-global",
  setup(bundler) {
    bundler.onResolve({ filter: /^@babylonjs\// }, ({ path }) => ({
      path: path.includes("/glTF/2.0/") ? "BABYLON.GLTF2" : "BABYLON",
      namespace: "global",
    }));
    bundler.onLoad({ filter: /./, namespace: "global" }, ({ path }) => ({ contents: `module.exports = ${path}` }));
  },
};

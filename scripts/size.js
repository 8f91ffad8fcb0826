// Prints what each import adds to an app, minified and gzipped, without Babylon and the simplifier. Build first.
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

for (const names of ["*", "{ applyToon }", "{ OutlineRenderer }", "{ ToonMaterialPlugin }"]) {
  const { outputFiles } = await build({
    stdin: { contents: `export ${names} from "./dist/esm/index.js"`, resolveDir: "." },
    external: ["@babylonjs/*", "meshoptimizer"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  console.log(`${names}: ${(gzipSync(outputFiles[0].contents).length / 1000).toFixed(1)} kB`);
}

// Writes docs/options.md from the declarations.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { format } from "prettier";
import { optionsPage } from "./optionsPage.js";

const entryPoints = ["src/look/parameters.ts"];
const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", minify: true, write: false });
const { lookParameters } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
writeFileSync("docs/options.md", await format(optionsPage(lookParameters), { parser: "markdown" }));

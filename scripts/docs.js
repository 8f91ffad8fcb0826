// Writes docs/options.md from the declarations.
import { writeFileSync } from "node:fs";
import { format } from "prettier";
import { loadLookParameters } from "./declarations.js";
import { optionsPage } from "./optionsPage.js";

writeFileSync("docs/options.md", await format(optionsPage(await loadLookParameters()), { parser: "markdown" }));

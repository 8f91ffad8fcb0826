// Builds dist/esm (modules and types), the look files' schema, and the UMD script from those modules.
import { rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import ts from "typescript";
import webpack from "webpack";
import webpackConfig from "../webpack.config.js";
import { loadLookParameters } from "./declarations.js";
import { lookSchema } from "./lookSchema.js";
import { compactShaders, dropHelp } from "./shrink.js";

function fail(message) {
  console.error(message);
  process.exit(1);
}

rmSync("dist", { recursive: true, force: true });

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const program = ts.createProgram(fileNames, options);
const { diagnostics } = program.emit(undefined, undefined, undefined, false, { before: [compactShaders, dropHelp] });
const errors = [...ts.getPreEmitDiagnostics(program), ...diagnostics];
if (errors.length > 0) fail(ts.formatDiagnostics(errors, ts.createCompilerHost(options)));

writeFileSync("dist/look.schema.json", JSON.stringify(lookSchema(await loadLookParameters()), null, 2));

const stats = await promisify(webpack)(webpackConfig);
if (stats.hasErrors()) fail(stats.toString("errors-only"));

// Builds dist/esm (modules and types), then the look files' schema and the UMD script from those modules.
import { rmSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import ts from "typescript";
import webpack from "webpack";
import webpackConfig from "../webpack.config.js";
import { compactShaders } from "./compactShaders.js";
import { lookSchema } from "./lookSchema.js";

function fail(message) {
  console.error(message);
  process.exit(1);
}

rmSync("dist", { recursive: true, force: true });

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const program = ts.createProgram(fileNames, options);
const { diagnostics } = program.emit(undefined, undefined, undefined, false, { before: [compactShaders] });
const errors = [...ts.getPreEmitDiagnostics(program), ...diagnostics];
if (errors.length > 0) fail(ts.formatDiagnostics(errors, ts.createCompilerHost(options)));

const { lookParameters } = await import("../dist/esm/look/parameters.js");
writeFileSync("dist/look.schema.json", JSON.stringify(lookSchema(lookParameters), null, 2));

const stats = await promisify(webpack)(webpackConfig);
if (stats.hasErrors()) fail(stats.toString("errors-only"));

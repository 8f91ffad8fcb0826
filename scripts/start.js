import { existsSync } from "node:fs";
import { serveStudio } from "./studio.js";

if (!existsSync("dist/babylon-toon.umd.js")) await import("./build.js");
const url = await serveStudio();
console.log(`The studio is at ${url}\nThe script for Playground snippets is at ${url}babylon-toon.umd.js`);

import { rmSync } from "node:fs";
import { buildStudio } from "./studio.js";

rmSync("playground/dist", { recursive: true, force: true });
await buildStudio("playground/dist");
console.log("The studio is in playground/dist");

import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

const shared = {
  roots: ["<rootDir>/test"],
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": "$1" },
  transform: {
    "\\.render\\.ts$": fileURLToPath(new URL("test/render/support/transformer.js", import.meta.url)),
    "\\.ts$": ["@swc/jest", { jsc: { target: "es2022" } }],
  },
};

export default {
  testTimeout: 180_000,
  // Half the cores, since software rendering has threads of its own; but compiling a shader uses only one.
  maxWorkers: Math.max(2, availableParallelism() >> 1),
  // Jest skips afterAll, which closes the browser, in a file whose tests a name filter leaves out.
  forceExit: true,
  projects: [
    { ...shared, displayName: "unit", testMatch: ["**/unit/**/*.test.ts"] },
    { ...shared, displayName: "render", testMatch: ["**/*.render.ts", "**/render/**/*.test.ts"] },
  ],
};

// The UMD script holds every entry point.
export * from "../dist/esm/index.js";
export * from "../dist/esm/inspector/index.js";
export * from "../dist/esm/mtoon/index.js";

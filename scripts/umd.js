// The UMD script holds both entry points.
export * from "../dist/esm/index.js";
export * from "../dist/esm/mtoon/index.js";

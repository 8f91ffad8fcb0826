import js from "@eslint/js";
import globals from "globals";
import tseslint from "typescript-eslint";

// Imports point one way. Each folder of src/ lists the folders that it may use.
const MAY_IMPORT = {
  engine: [],
  options: ["engine"],
  shading: ["options", "engine"],
  outline: ["options", "engine"],
  nodes: ["shading", "options", "engine"],
  look: ["shading", "outline", "options", "engine"],
  inspector: ["look", "shading", "outline", "options"],
  mtoon: ["look", "shading", "outline", "options", "engine"],
};

const importRules = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const forbidden = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join("|")})/`, message: `${folder}/ may not depend on this folder.` },
    { regex: "^@babylonjs/[\\w-]+$", message: "Import deep paths: an index pulls in the whole package." },
  ];
  return { files: [`src/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default [
  { ignores: ["**/dist/", "test-output/", ".*/"] },
  js.configs.recommended,
  ...tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["src/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["playground/snippets/**"],
    languageOptions: { globals: { BABYLON: false, BABYLONTOON: false, engine: false, canvas: false } },
  },
  ...importRules,
];

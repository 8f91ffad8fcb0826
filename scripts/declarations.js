import { build } from "esbuild";

/** The declaration of every option of a look, from the source, with its lines of help. */
export async function loadLookParameters() {
  const entryPoints = ["src/look/parameters.ts"];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", minify: true, write: false });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).lookParameters;
}

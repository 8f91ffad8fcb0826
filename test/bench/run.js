// npm run bench -- [--only REGEX] [--backends webgl2,webgpu] [--rounds 15] [--frames 20] [--software] [--no-draws]
//   [--site DIR] [MODEL…]
// Models make up the "level" scene. --site only writes the page, to be served on another machine.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { launchBrowser } from "../../scripts/browser.js";

const text = { type: "string" };
const flag = { type: "boolean" };
const { values, positionals: models } = parseArgs({
  allowPositionals: true,
  options: { only: text, backends: text, rounds: text, frames: text, site: text, software: flag, "no-draws": flag },
});
const { site, software, ...query } = values;
const folder = site ?? "test-output/bench";

mkdirSync(folder, { recursive: true });
await build({
  entryPoints: ["test/bench/page.ts"],
  bundle: true,
  minify: true,
  outfile: join(folder, "page.js"),
});
writeFileSync(join(folder, "index.html"), '<!doctype html><meta charset="utf-8"><body><script src="page.js"></script>');
writeFileSync(join(folder, "models.json"), JSON.stringify(models.map((path) => basename(path))));
for (const path of models) copyFileSync(path, join(folder, basename(path)));

if (!site) {
  const browser = await launchBrowser(
    software ? undefined : ["--enable-gpu", "--ignore-gpu-blocklist", "--enable-unsafe-webgpu"],
  );
  const page = await browser.newPage();
  // Isolation gives performance.now() its fine resolution.
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  const finished = new Promise((finish) =>
    page.route("**/*", async (route) => {
      const { pathname } = new URL(route.request().url());
      if (route.request().method() === "GET")
        return route.fulfill({ path: join(folder, decodeURI(pathname)), headers });
      const line = route.request().postData() ?? "";
      console.log(line);
      await route.fulfill({ status: 204 });
      if (pathname === "/done") finish((process.exitCode = line ? 1 : 0));
    }),
  );
  await page.goto(`http://localhost/index.html?${new URLSearchParams(query)}`, { waitUntil: "commit" });
  await finished;
  await browser.close();
}

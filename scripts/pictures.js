// Draws the manual's pictures and the studio's thumbnails from the built-in scene. An argument picks some by path.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { launchBrowser } from "../test/render/support/browser.js";

const { outputFiles } = await build({ entryPoints: ["playground/pictures.ts"], bundle: true, write: false });
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const path of await page.evaluate("paths")) {
    if (!path.includes(process.argv[2] ?? "")) continue;
    writeFileSync(path, await page.evaluate((name) => globalThis.drawSheet(name), path), "base64");
    console.log(path);
  }
} finally {
  await browser.close();
}

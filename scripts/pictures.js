// Draws the manual's pictures and the studio's thumbnails from the built-in scene. An argument picks some by path.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { launchBrowser } from "./browser.js";
import { serveStudio } from "./studio.js";

const isWanted = (path) => path.includes(process.argv[2] ?? "");

async function photographStudio(browser, path) {
  const studio = await serveStudio();
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, reducedMotion: "reduce" });
    page.setDefaultTimeout(180_000);
    await page.goto(studio.url);
    for (const name of ["anime", "CellMaterial"]) await page.getByRole("radio", { name }).click();
    await page.waitForSelector("#view[aria-busy=false]");
    // Software rendering's times say nothing.
    await page.screenshot({ path, quality: 80, style: ".tag span { display: none }" });
  } finally {
    await studio.close();
  }
}

const { outputFiles } = await build({ entryPoints: ["playground/pictures.ts"], bundle: true, write: false });
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  for (const path of await page.evaluate("paths")) {
    if (!isWanted(path)) continue;
    writeFileSync(path, await page.evaluate((name) => globalThis.drawSheet(name), path), "base64");
    console.log(path);
  }
  if (isWanted("docs/studio.jpg")) await photographStudio(browser, "docs/studio.jpg");
} finally {
  await browser.close();
}

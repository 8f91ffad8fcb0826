// Draws the README's picture: the playground's built-in scene, without and with the default look.
import { launchBrowser } from "../test/render/support/browser.js";
import { servePlayground } from "./servePlayground.js";

const [width, height] = [720, 580];
const [playground, browser] = await Promise.all([servePlayground(0), launchBrowser()]);
try {
  // With reduced motion the figure holds still, so both halves show one pose.
  const page = await browser.newPage({ viewport: { width, height }, reducedMotion: "reduce" });
  page.setDefaultTimeout(180_000);
  await page.goto(playground.url);
  await page.addStyleTag({
    content: "aside { position: fixed; opacity: 0 } body { display: block } main { height: 100% }",
  });
  // The scene is framed when it is made, so make it again for the wider canvas.
  await page.waitForSelector("canvas[aria-busy=false]");
  await page.getByText("Built-in scene").dispatchEvent("click");
  const halves = [];
  for (const look of ["Original", "Default"]) {
    await page.getByLabel(look).dispatchEvent("click");
    await page.waitForSelector("canvas[aria-busy=false]");
    halves.push(`<img src="data:image/png;base64,${(await page.screenshot()).toString("base64")}">`);
  }
  await page.close();

  const sheet = await browser.newPage({ viewport: { width: 2 * width, height } });
  await sheet.setContent(`<body style="margin: 0; display: flex">${halves.join("")}</body>`);
  await sheet.screenshot({ path: "docs/before-after.jpg", quality: 90 });
} finally {
  await Promise.all([browser.close(), playground.close()]);
}

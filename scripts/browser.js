import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import which from "which";

// Both back ends with no GPU. Without the Vulkan pair, WebGPU loses its device at the first canvas draw.
const SOFTWARE_RENDERING = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
];

/** The path of a Chrome or Chromium on this machine, if there is one. */
export function findBrowser() {
  const onPath = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"].map((name) =>
    which.sync(name, { nothrow: true }),
  );
  return [
    process.env.CHROME_PATH,
    ...onPath,
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

export function launchBrowser(args = SOFTWARE_RENDERING) {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error("No Chrome or Chromium found. Run `npm test`, or set CHROME_PATH.");
  return chromium.launch({ executablePath, args: ["--disable-quic", ...args] });
}

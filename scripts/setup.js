// Installs what the tests need and this machine lacks. It runs before any dependency is there.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

function run(command) {
  console.log(`> ${command}`);
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const isInstalled = (name) => existsSync(`node_modules/${name}/package.json`);
if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  run("npm ci --include=dev --ignore-scripts");
}

const { findBrowser } = await import("./browser.js");
if (!findBrowser()) {
  const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (isDebian && process.getuid() === 0) run("apt-get update && apt-get install -y --no-install-recommends chromium");
  else run("npx playwright-core install --no-shell chromium");
}

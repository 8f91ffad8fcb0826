// Type-checks and tests a copy of the project against another Babylon.js, leaving node_modules here as it is.
// Usage: npm run test:babylon -- VERSION [JEST ARGUMENTS]. "oldest" and "newest" name the ends of the peer range.
import { execSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import semver from "semver";

const COMPANIONS = ["loaders", "materials", "serializers"];
const OWN_MODULES = ["@babylonjs", ".cache", ".package-lock.json"];

const output = (command) => execSync(command, { encoding: "utf8" });
const versionsOf = (name) => JSON.parse(output(`npm view @babylonjs/${name} versions --json`));

/** The packages to install. A companion that skipped this version comes in its latest earlier one. */
function packagesFor(name) {
  const range = JSON.parse(readFileSync("package.json", "utf8")).peerDependencies["@babylonjs/core"];
  const published = versionsOf("core");
  const ends = { oldest: semver.minSatisfying(published, range), newest: semver.maxSatisfying(published, range) };
  const version = Object.hasOwn(ends, name) ? ends[name] : name;
  if (!published.includes(version)) {
    console.error(`Name a published version of @babylonjs/core, "oldest" or "newest", not "${name ?? ""}".`);
    process.exit(1);
  }
  const companions = COMPANIONS.map((each) => `${each}@${semver.maxSatisfying(versionsOf(each), `<=${version}`)}`);
  return [`core@${version}`, ...companions].map((each) => `@babylonjs/${each}`);
}

function copyProject(folder) {
  const files = output("git ls-files -z --cached --others --exclude-standard").split("\0");
  for (const file of files.filter(existsSync)) cpSync(file, join(folder, file));
  for (const name of readdirSync("node_modules").filter((each) => !OWN_MODULES.includes(each))) {
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name), "junction");
  }
}

const [name, ...jestArguments] = process.argv.slice(2);
const packages = packagesFor(name);
const folder = mkdtempSync(join(tmpdir(), "babylon-toon-"));
const run = (...command) => spawnSync(process.execPath, command, { cwd: folder, stdio: "inherit" }).status === 0;
try {
  console.log(`Testing against ${packages.join(", ")}`);
  mkdirSync(join(folder, "node_modules"));
  const flags = "--no-save --legacy-peer-deps --ignore-scripts --no-audit --no-fund --prefer-offline";
  execSync(`npm install ${flags} ${packages.join(" ")}`, { cwd: folder, stdio: "inherit" });
  copyProject(folder);
  const isTyped = run("node_modules/typescript/bin/tsc", "--noEmit");
  const passes = run("--experimental-vm-modules", "--no-warnings", "node_modules/jest/bin/jest.js", ...jestArguments);
  process.exitCode = isTyped && passes ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}

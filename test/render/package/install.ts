import { execFile } from "node:child_process";
import { hash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

export const root = mkdtempSync(join(tmpdir(), "babylon-toon-"));
/** Two projects outside the checkout: one installs the tarball, the other the git URL. */
export const [app, gitApp] = [join(root, "app"), join(root, "git-app")];
export const installed = join(app, "node_modules/babylon-toon");
export const tarball = () =>
  join(
    root,
    readdirSync(root).find((name) => name.endsWith(".tgz")),
  );

// The cache has all that `npm ci` fetched for this checkout.
const env = {
  ...process.env,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_loglevel: "error",
  NODE_ENV: undefined,
};

export async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Runs a script from this checkout's node_modules. */
export const tool = (cwd, script, ...args) => run(cwd, process.execPath, resolve("node_modules", script), ...args);

const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args);

/** Each file's hash, by its path. */
export const filesOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, hash("sha1", readFileSync(join(folder, path)))]),
  );

async function installInto(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  await npm(folder, "install", source, "--legacy-peer-deps");
  // The peers are linked, so that the Babylon under test is the one installed here.
  for (const name of ["@babylonjs", "babylonjs", "babylonjs-loaders", "@swc"]) {
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name), "junction");
  }
}

/** Commits the working tree, as it is, to a repository of its own. Then installs from that in both ways. */
export async function install() {
  const repository = join(root, "repository");
  const isSource = (name) => /^(src|scripts|docs|LICENSE|\.gitignore|.*\.(json|js|md))$/.test(name);
  for (const name of readdirSync(".").filter(isSource)) cpSync(name, join(repository, name), { recursive: true });
  const git = (...args) => run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", ...args);
  await git("init");
  await git("add", ".");
  await git("commit", "--no-gpg-sign", "--message=Test");
  symlinkSync(resolve("node_modules"), join(repository, "node_modules"), "junction");
  await Promise.all([
    npm(repository, "pack", "--pack-destination", root).then(() => installInto(app, tarball())),
    installInto(gitApp, `git+${pathToFileURL(repository)}`),
  ]);
}

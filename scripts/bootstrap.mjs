// What a fresh clone needs before anything else can run. It may import nothing but Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Ends the script with a sentence, as a stack says nothing about a missing tool or a wrong argument. */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs Node in the checkout and returns its exit code. */
export function runNode(args, { node = process.execPath, ...options } = {}) {
  return spawnSync(node, args, { cwd: ROOT, stdio: "inherit", ...options }).status ?? 1;
}

function isInstalled([name, version]) {
  const manifest = join(ROOT, "node_modules", name, "package.json");
  return existsSync(manifest) && readJson(manifest).version === version;
}

export function installDependencies() {
  if (Object.entries(readJson(join(ROOT, "package.json")).devDependencies).every(isInstalled)) return;
  if (lstatSync(join(ROOT, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) {
    fail("node_modules is out of date, and a link to a folder that others may use. Run `npm ci` where it leads.");
  }
  console.error("Installing dependencies…");
  // A global install from git passes its own settings down to this one.
  const command = "npm ci --include=dev --ignore-scripts --global=false --location=project --dry-run=false";
  const { status } = spawnSync(command, { cwd: ROOT, shell: true, stdio: ["ignore", process.stderr, "inherit"] });
  if (status !== 0) fail("`npm ci` failed. Mend what it reports above and try again.");
}

export function build(...flags) {
  if (runNode(["esbuild.mjs", ...flags]) !== 0) fail("The build failed.");
}

// `npm run test:agents [-- FILTER…]`: real agent clients against a scripted model on loopback.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, fail, installDependencies, readJson, ROOT, runNode } from "./bootstrap.mjs";

const CLIENTS = readJson(join(ROOT, "test", "clients", "clients.json"));

const LOOPBACK_UP = '(PATH="$PATH:/usr/sbin:/sbin"; ip link set lo up || ifconfig lo up)';
/** Starts a command in a network namespace that has only loopback. */
const ISOLATE = ["unshare", "--map-root-user", "--net", "sh", "-c", `${LOOPBACK_UP} && exec "$@"`, "sh"];

function installClient(name, version) {
  const folder = join(ROOT, ".cache", "agents", `${name.replace(/\W+/g, "-").replace(/^-/, "")}-${version}`);
  const installed = join(folder, "installed");
  if (!existsSync(installed)) {
    console.log(`Installing ${name} ${version}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: { [name]: version } }));
    const flags = ["--no-audit", "--no-fund", "--loglevel=error"];
    if (spawnSync("npm", ["install", ...flags], { cwd: folder, stdio: "inherit" }).status !== 0) {
      fail(`${name} ${version} could not be installed from npm.`);
    }
    writeFileSync(installed, "");
  }
  return join(folder, "node_modules", ".bin");
}

if (process.platform === "win32") fail("The agent tests need Linux or macOS.");
installDependencies();
build();
if (runNode(["scripts/build-plugin.mjs"]) !== 0) fail("The plugin could not be built.");

const programs = Object.fromEntries(
  Object.entries(CLIENTS).map(([program, { name, version }]) => [program, join(installClient(name, version), program)]),
);

const canIsolate = spawnSync(ISOLATE[0], [...ISOLATE.slice(1), "true"]).status === 0;
if (!canIsolate) console.log("No network namespace is available here, so the clients are only pointed at loopback.");
const vitest = [
  process.execPath,
  "node_modules/vitest/vitest.mjs",
  "run",
  "--project=clients",
  ...process.argv.slice(2),
];
const [program, ...args] = [...(canIsolate ? ISOLATE : []), ...vitest];
const env = { ...process.env, HANDOFF_TEST_CLIENTS: JSON.stringify(programs) };
process.exitCode = spawnSync(program, args, { cwd: ROOT, env, stdio: "inherit" }).status ?? 1;

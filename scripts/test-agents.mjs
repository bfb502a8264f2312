// `npm run test:agents [-- FILTER…]`: real agent clients against a scripted model on loopback.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { build, fail, installDependencies, readJson, ROOT, runNode } from "./bootstrap.mjs";
import { nodeWithSqlite } from "./conda.mjs";

const CLIENTS = readJson(join(ROOT, "test", "clients", "clients.json"));

/** Some clients need Node 22, and so does reading OpenCode's sessions. On Node 20, npm would pick old releases of them. */
const node = nodeWithSqlite() ?? fail("The agent tests need Node 22.13, or micromamba to install it.");
process.env.PATH = `${dirname(node)}${delimiter}${process.env.PATH}`;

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
  return join(folder, "node_modules");
}

if (process.platform === "win32") fail("The agent tests need Linux or macOS.");
installDependencies();
build();
if (runNode(["scripts/build-plugin.mjs"]) !== 0) fail("The plugin could not be built.");

const programs = Object.fromEntries(
  Object.entries(CLIENTS).map(([key, { name, version, program = `.bin/${key}` }]) => [
    key,
    join(installClient(name, version), program),
  ]),
);

const canIsolate = spawnSync(ISOLATE[0], [...ISOLATE.slice(1), "true"]).status === 0;
if (!canIsolate) console.log("No network namespace is available here, so the clients are only pointed at loopback.");
const vitest = [node, "node_modules/vitest/vitest.mjs", "run", "--project=clients", ...process.argv.slice(2)];
const [program, ...args] = [...(canIsolate ? ISOLATE : []), ...vitest];
const env = { ...process.env, HANDOFF_TEST_CLIENTS: JSON.stringify(programs) };
process.exitCode = spawnSync(program, args, { cwd: ROOT, env, stdio: "inherit" }).status ?? 1;

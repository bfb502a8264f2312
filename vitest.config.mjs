import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { assembleWat } from "./scripts/assemble-wat.mjs";

/** Imports Markdown as text and assembles WebAssembly, as the build does. */
const assets = {
  name: "assets",
  load(id) {
    if (id.endsWith(".md")) return `export default ${JSON.stringify(readFileSync(id, "utf8"))}`;
    return id.endsWith(".wat") ? assembleWat(id) : undefined;
  },
};

/** Tests run in a scratch home, where npm would find neither the developer's registry nor its cache. */
const npmVariables = {
  npm_config_userconfig: join(homedir(), ".npmrc"),
  npm_config_cache: join(homedir(), ".npm"),
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) =>
      /^(?:npm_config_(?:registry|userconfig|cache)|(?:https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name),
    ),
  ),
};

const project = (name, options) => ({
  plugins: [assets],
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    setupFiles: ["test/support/setup.ts"],
    provide: { npmVariables },
    ...options,
  },
});

/** For suites that drive other people's programs, whose timing is not ours. The report marks each test that was retried. */
const retry = process.env.CI ? 1 : 0;

/** These hosts are tested through the built `dist/cli.js`. */
const BUILT_HOSTS = "test/hosts/{cli,hooks,mcp}/**";
const OTHER_SUITES = "test/{vscode,sqlite,slow,windows,clients,fixtures}/**";

export default defineConfig({
  cacheDir: ".cache/vite",
  test: {
    projects: [
      project("unit", { include: ["test/**/*.test.ts"], exclude: [BUILT_HOSTS, OTHER_SUITES], testTimeout: 60_000 }),
      project("cli", { include: [`${BUILT_HOSTS}/*.test.ts`], testTimeout: 180_000, hookTimeout: 180_000 }),
      project("sqlite", { testTimeout: 60_000, hookTimeout: 60_000 }),
      project("slow", {
        globalSetup: ["test/support/vscode/prepare.ts"],
        testTimeout: 600_000,
        hookTimeout: 480_000,
        fileParallelism: false,
      }),
      project("windows", {
        globalSetup: ["test/support/windows/prepare.ts"],
        testTimeout: 300_000,
        hookTimeout: 480_000,
      }),
      project("vscode", {
        globalSetup: ["test/support/vscode/global-setup.ts"],
        retry,
        testTimeout: 180_000,
        hookTimeout: 480_000,
        expect: { poll: { timeout: 45_000, interval: 100 } },
        // One window serves every file, and it runs after the other suites so that they do not slow it.
        fileParallelism: false,
        sequence: { groupOrder: 1 },
      }),
      project("clients", { retry, testTimeout: 600_000, hookTimeout: 600_000, fileParallelism: false }),
    ],
  },
});

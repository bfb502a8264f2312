// Builds everything in dist/. `--watch` rebuilds on change, `--production` leaves out source maps.
import { existsSync, rmSync } from "node:fs";
import esbuild from "esbuild";

const watch = process.argv.includes("--watch");
const production = process.argv.includes("--production");

const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: !watch,
  sourcemap: !production,
  logLevel: watch ? "info" : "warning",
};

const present = (entries) => Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));

/** `cli.js` only dispatches. Each host is its own bundle, so that a hook never pays for loading the others. */
const hostBundles = {
  name: "host-bundles",
  setup(build) {
    build.onResolve({ filter: /^\.\/(?:cli|hooks|mcp)\/main$/ }, ({ path }) => ({
      path: `./${path.split("/")[1]}-host.js`,
      external: true,
    }));
    build.onResolve({ filter: /^\.\/work$/ }, ({ importer }) =>
      /[\\/]hooks[\\/]main\.ts$/.test(importer) ? { path: "./hooks-work.js", external: true } : undefined,
    );
  },
};

const node = {
  ...common,
  entryPoints: present({
    extension: "src/extension/extension.ts",
    worker: "src/extension/background/worker.ts",
    cli: "src/bin.ts",
    "cli-host": "src/cli/main.ts",
    "hooks-host": "src/hooks/main.ts",
    "hooks-work": "src/hooks/work.ts",
    "mcp-host": "src/mcp/main.ts",
  }),
  outdir: "dist",
  platform: "node",
  format: "cjs",
  target: "node20",
  external: ["vscode"],
  // `import()` becomes a lazy `require`, which spares the start of the ES module loader.
  supported: { "dynamic-import": false },
  // The default build of jsonc-parser is UMD, whose requires a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  loader: { ".md": "text" },
  plugins: [hostBundles],
};

const webviews = {
  ...common,
  entryPoints: present({ editor: "webview-ui/editor/main.tsx", resume: "webview-ui/resume/main.tsx" }),
  outdir: "dist/webview",
  platform: "browser",
  format: "iife",
  target: "chrome128",
  loader: { ".ttf": "file" },
  assetNames: "[name]",
  define: { "process.env.NODE_ENV": JSON.stringify(watch ? "development" : "production") },
};

if (production) rmSync(new URL("dist", import.meta.url), { recursive: true, force: true });

for (const options of [node, webviews]) {
  if (watch) await (await esbuild.context(options)).watch();
  else await esbuild.build(options);
}

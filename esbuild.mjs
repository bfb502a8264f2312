// Builds everything in dist/. `--watch` rebuilds on change, `--production` leaves out source maps.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import esbuild from "esbuild";
import { esbuildWat } from "./scripts/assemble-wat.mjs";

const watch = process.argv.includes("--watch");
const production = process.argv.includes("--production");

const dist = join(import.meta.dirname, "dist");

const common = {
  absWorkingDir: import.meta.dirname,
  bundle: true,
  minify: !watch,
  sourcemap: !production,
  logLevel: watch ? "info" : "warning",
};

/** `cli.js` only dispatches. Each host is its own bundle, so that a hook never pays for loading the others. */
const hostBundles = {
  name: "host-bundles",
  setup(build) {
    build.onResolve({ filter: /^\.\/hosts\/(?:cli|hooks|mcp)\/main$/ }, ({ path }) => ({
      path: `./${path.split("/")[2]}-host.js`,
      external: true,
    }));
  },
};

/** `import()` becomes a lazy `require`, which spares the start of the ES module loader. */
const commonJs = { platform: "node", format: "cjs", target: "node20", supported: { "dynamic-import": false } };

/** esbuild shares code only between ES modules, and the editor loads CommonJS, so each file is converted as it is written. */
const writeAsCommonJs = {
  name: "write-as-commonjs",
  setup(build) {
    build.onEnd(async ({ outputFiles }) => {
      if (!outputFiles?.length) return;
      mkdirSync(dist, { recursive: true });
      for (const name of readdirSync(dist)) if (name.startsWith("shared-")) rmSync(join(dist, name));
      await Promise.all(outputFiles.map(writeConverted));
    });
  },
};

async function writeConverted({ path, text }) {
  const { code, map } = await esbuild.transform(text, {
    ...commonJs,
    banner: '"use strict";',
    minify: common.minify,
    sourcemap: !production,
  });
  writeFileSync(path, map ? `${code}//# sourceMappingURL=${basename(path)}.map\n` : code);
  if (map) writeFileSync(`${path}.map`, map);
}

/** Each `import * as vscode` would make its own copy of the whole API as it loads. Through this module there is one. */
const oneVsCodeImport = {
  name: "one-vscode-import",
  setup(build) {
    build.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === "api" ? { path, external: true } : { path, namespace: "api" },
    );
    build.onLoad({ filter: /./, namespace: "api" }, () => ({ contents: 'export * from "vscode";' }));
  },
};

/** Only Codex's code mode needs acorn, where nothing can wait for an `import()`. So it is a file that loads on first use. */
const acornOnDemand = {
  name: "acorn-on-demand",
  setup(build) {
    build.onResolve({ filter: /^acorn$/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "on-demand" } : undefined,
    );
    build.onResolve({ filter: /^\.\/shared-acorn\.js$/ }, () => ({ external: true }));
    build.onLoad({ filter: /./, namespace: "on-demand" }, () => ({
      contents: 'export const parse = (...args) => require("./shared-acorn.js").parse(...args);',
    }));
  },
};

/**
 * jschardet's tables of letter pairs rank code pages and name languages, and nothing here asks for either.
 * They would add 670 kB to the package and 0.1 s to a start, so empty ones take their place.
 */
const withoutLanguageModels = {
  name: "without-language-models",
  setup(build) {
    const tables = { models: 'Buffer.from("CMD2\\0\\0\\0\\0")', idf: "new Uint8Array(65536).fill(1)" };
    build.onLoad({ filter: /jschardet[\\/]build[\\/]models[\\/](?:models|idf)\.bin\.js$/ }, ({ path }) => ({
      contents: `export const readBytes = () => ${tables[basename(path, ".bin.js")]};`,
    }));
  },
};

/** The hosts have most of their code in common. It ships once, in `shared-*.js` files that load when they are needed. */
const hosts = {
  ...common,
  entryPoints: {
    extension: "src/hosts/extension/extension.ts",
    worker: "src/hosts/extension/background/worker.ts",
    "cli-host": "src/hosts/cli/main.ts",
    "hooks-host": "src/hosts/hooks/main.ts",
    "hooks-work": "src/hosts/hooks/work.ts",
    "mcp-host": "src/hosts/mcp/main.ts",
    "shared-acorn": "acorn",
  },
  outdir: "dist",
  platform: "node",
  format: "esm",
  target: "node20",
  splitting: true,
  chunkNames: "shared-[hash]",
  write: false,
  sourcemap: !production && "inline",
  alias: {
    // The default build is UMD, whose requires a bundler cannot follow.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    // A CommonJS package that is loaded with `import()` has only a default export here.
    yaml: "./node_modules/yaml/browser/index.js",
  },
  loader: { ".md": "text" },
  plugins: [oneVsCodeImport, acornOnDemand, withoutLanguageModels, esbuildWat, writeAsCommonJs],
};

const starter = {
  ...common,
  ...commonJs,
  entryPoints: { cli: "src/bin.ts" },
  outdir: "dist",
  plugins: [hostBundles],
};

const webviews = {
  ...common,
  entryPoints: { editor: "webview-ui/editor/main.tsx", resume: "webview-ui/resume/main.tsx" },
  outdir: "dist/webview",
  platform: "browser",
  format: "esm",
  splitting: true,
  chunkNames: "shared",
  target: "chrome128",
  loader: { ".ttf": "file" },
  assetNames: "[name]",
  define: { "process.env.NODE_ENV": JSON.stringify(watch ? "development" : "production") },
};

if (production) rmSync(dist, { recursive: true, force: true });

for (const options of [starter, hosts, webviews]) {
  if (watch) await (await esbuild.context(options)).watch();
  else await esbuild.build(options);
}

// `npm run plugin`: writes the Claude Code plugin to dist/claude-plugin. Run the build first.
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import esbuild from "esbuild";
import { esbuildWat } from "./assemble-wat.mjs";
import { readJson, ROOT } from "./bootstrap.mjs";

const PLUGIN = join(ROOT, "dist", "claude-plugin");

// The plugin is made from the same skill and hook list as `handoff install`.
const recipe = join(ROOT, ".cache", "plugin-recipe.cjs");
await esbuild.build({
  entryPoints: [join(ROOT, "src", "agents", "claude-code", "plugin.ts")],
  outfile: recipe,
  bundle: true,
  platform: "node",
  plugins: [esbuildWat],
  mainFields: ["module", "main"],
  loader: { ".md": "text" },
});
const { pluginFiles, commandFiles } = createRequire(import.meta.url)(recipe);

rmSync(PLUGIN, { recursive: true, force: true });
for (const [name, text] of Object.entries(pluginFiles(readJson(join(ROOT, "package.json"))))) {
  mkdirSync(dirname(join(PLUGIN, name)), { recursive: true });
  writeFileSync(join(PLUGIN, name), text);
}
for (const name of ["LICENSE", ...commandFiles(readdirSync(join(ROOT, "dist"))).map((bundle) => join("dist", bundle))])
  cpSync(join(ROOT, name), join(PLUGIN, name));
console.log(`Try it with: claude --plugin-dir ${JSON.stringify(PLUGIN)}`);

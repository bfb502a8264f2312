// Runs a benchmark in a real VS Code. The measuring runs under Vitest, because the harness that drives the editor does.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const REPOSITORY = join(import.meta.dirname, "..");

/** The figures that bench/NAME/measure.ts writes, as JSON, to the file in `HANDOFF_BENCH_FIGURES`. */
export function measureInEditor(name, { folder, quick }) {
  const figures = join(folder, "figures.json");
  const args = ["node_modules/vitest/vitest.mjs", "run", "--config", "bench/vitest.config.mjs", `bench/${name}/`];
  execFileSync(process.execPath, args, {
    cwd: REPOSITORY,
    env: { ...process.env, HANDOFF_BENCH_FIGURES: figures, HANDOFF_BENCH_QUICK: quick ? "1" : "" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  return JSON.parse(readFileSync(figures, "utf8"));
}

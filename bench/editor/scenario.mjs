// The handoff editor in a real VS Code, on a 10,000-item LOG and a 200 KB PRD.
// The measuring runs under Vitest, because the harness that drives the editor does.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const REPOSITORY = join(import.meta.dirname, "..", "..");

export default async function* ({ folder }) {
  const figures = join(folder, "figures.json");
  const vitest = join(REPOSITORY, "node_modules", "vitest", "vitest.mjs");
  execFileSync(process.execPath, [vitest, "run", "--config", join(import.meta.dirname, "vitest.config.mjs")], {
    cwd: REPOSITORY,
    env: { ...process.env, HANDOFF_BENCH_FIGURES: figures },
    stdio: ["ignore", "ignore", "inherit"],
  });
  yield* JSON.parse(readFileSync(figures, "utf8"));
}

// `npm test [-- FILTER…]`: every suite but the agents', then one line with the totals.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, installDependencies, readJson, ROOT, runNode } from "./bootstrap.mjs";

/** Run apart, so that an editor that cannot start does not hide the other results. */
const ROUNDS = [["unit", "cli"], ["vscode"]];

const filters = process.argv.slice(2);

function runRound(projects) {
  const report = join(ROOT, ".cache", `tests-${projects.join("-")}.json`);
  rmSync(report, { force: true });
  const exitCode = runNode([
    ...["node_modules/vitest/vitest.mjs", "run", ...projects.map((name) => `--project=${name}`)],
    ...["--reporter=default", "--reporter=json", `--outputFile.json=${report}`],
    ...(filters.length > 0 ? ["--passWithNoTests", ...filters] : []),
  ]);

  const files = existsSync(report) ? readJson(report).testResults : [];
  const tests = files.flatMap((file) => file.assertionResults);
  const withStatus = (wanted) => tests.filter(({ status }) => status === wanted).length;
  // A file that did not load, or an editor that did not start, fails no test of its own.
  const brokenFiles = files.filter(
    (file) => file.status === "failed" && !file.assertionResults.some(({ status }) => status === "failed"),
  );
  return {
    passed: withStatus("passed"),
    failed: Math.max(withStatus("failed") + brokenFiles.length, exitCode === 0 ? 0 : 1),
    skipped: tests.filter(({ status }) => status !== "passed" && status !== "failed"),
  };
}

installDependencies();
build();

const results = ROUNDS.map(runRound);
const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
for (const { fullName } of results.flatMap(({ skipped }) => skipped)) console.log(`Not run: ${fullName}`);
console.log(`${total("passed")} passed, ${total("failed")} failed`);
process.exitCode = total("failed") === 0 && total("passed") > 0 ? 0 : 1;

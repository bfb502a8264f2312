// `npm test [-- FILTER…]`: the unit, command-line, database and editor suites, then what failed or did not run, and one line with the totals.
import { existsSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { build, installDependencies, readJson, ROOT, runNode } from "./bootstrap.mjs";
import { nodeWithSqlite } from "./conda.mjs";

/** Run apart, so that an editor that cannot start does not hide the other results. */
const ROUNDS = [["unit", "cli"], ["sqlite"], ["vscode"]];

const filters = process.argv.slice(2);

function runRound(projects) {
  const node = projects.includes("sqlite") ? nodeWithSqlite() : process.execPath;
  if (!node)
    return {
      passed: [],
      skipped: [{ fullName: "the database tests, which need Node 22.13 or micromamba" }],
      failures: [],
    };
  const report = join(ROOT, ".cache", `tests-${projects.join("-")}.json`);
  rmSync(report, { force: true });
  const exitCode = runNode(
    [
      ...["node_modules/vitest/vitest.mjs", "run", ...projects.map((name) => `--project=${name}`)],
      ...["--reporter=default", "--reporter=json", `--outputFile.json=${report}`],
      ...(filters.length > 0 ? ["--passWithNoTests", ...filters] : []),
    ],
    { node },
  );

  const files = existsSync(report) ? readJson(report).testResults : undefined;
  const tests = files?.flatMap((file) => file.assertionResults) ?? [];
  const failures = files?.flatMap(failuresIn) ?? [];
  if (exitCode !== 0 && failures.length === 0) {
    failures.push(
      `${projects.join(" and ")}: Vitest ${files ? "met an error outside any test" : "ended with no report"}`,
    );
  }
  return {
    passed: tests.filter(({ status }) => status === "passed"),
    skipped: tests.filter(({ status }) => status !== "passed" && status !== "failed"),
    failures,
  };
}

function failuresIn(file) {
  const path = relative(ROOT, file.name);
  const failed = file.assertionResults.filter(({ status }) => status === "failed");
  // A file that did not load, or an editor that did not start, fails no test of its own.
  if (failed.length === 0 && file.status === "failed") return [path];
  return failed.map(({ fullName }) => `${path}: ${fullName}`);
}

installDependencies();
build();

const results = ROUNDS.map(runRound);
const [passed, skipped, failures] = ["passed", "skipped", "failures"].map((key) =>
  results.flatMap((result) => result[key]),
);
for (const { fullName } of skipped) console.log(`Not run: ${fullName}`);
for (const failure of failures) console.log(`Failed: ${failure}`);
console.log(`${passed.length} passed, ${failures.length} failed`);
process.exitCode = failures.length === 0 && passed.length > 0 ? 0 : 1;

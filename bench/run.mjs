// `npm run bench [NAME…] [--quick]` runs each bench/<name>/scenario.mjs and prints its figures.
//
// A scenario's default export is `async function* ({ folder, quick })`, where `folder` is its own to fill and `quick`
// asks it to leave out what takes minutes or gigabytes. It yields figures, in which lower is better:
//   { name, value, unit, baseline?: { name, value }, limit? }
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const scenarioFile = (name) => join(import.meta.dirname, name, "scenario.mjs");
const known = readdirSync(import.meta.dirname).filter((name) => existsSync(scenarioFile(name)));

function printRow(name, measured, baseline, target, verdict) {
  console.log(`${name.padEnd(52)}${measured.padStart(11)}   ${baseline.padEnd(36)}${target.padEnd(14)}${verdict}`);
}

function printFigure({ name, value, unit, baseline, limit }) {
  const amount = (number) => `${number < 10 ? Number(number.toFixed(1)) : Math.round(number)} ${unit}`;
  const against = baseline ? `${amount(baseline.value)}, ${baseline.name}` : "";
  if (limit === undefined) printRow(name, amount(value), against, "", "");
  else printRow(name, amount(value), against, `≤ ${amount(limit)}`, value <= limit ? "met" : "MISSED");
}

async function runScenario(name) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "handoff-bench-")));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  process.once("exit", removeFolder);
  const { default: scenario } = await import(pathToFileURL(scenarioFile(name)));
  for await (const figure of scenario({ folder, quick: values.quick ?? false })) printFigure(figure);
  removeFolder();
}

const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no scenario named ${unknown}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

process.once("SIGINT", () => process.exit(130));
execFileSync(process.execPath, [join(import.meta.dirname, "..", "esbuild.mjs")], { stdio: "inherit" });
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}\n`,
);
printRow("Work", "Measured", "Baseline", "Target", "");
for (const name of positionals.length > 0 ? positionals : known) await runScenario(name);

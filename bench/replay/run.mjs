// `npm run replay -- FOLDER [--misses] [--cli FILE]` cuts each transcript where its client compacted it, saves the first
// part, and scores the briefing of the untouched draft beside the client's own summary.
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { CLI, createMachine, timeNode } from "../measure.mjs";
import { readEvents } from "./events.mjs";
import { needsAt, squeezed } from "./needs.mjs";

const { values, positionals } = parseArgs({
  options: { misses: { type: "boolean" }, cli: { type: "string", default: CLI } },
  allowPositionals: true,
});

/** The session is moved into a scratch project, so that the save writes nowhere else. */
function briefingOf(name, lines, cwd) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "handoff-replay-")));
  try {
    const machine = createMachine(folder);
    const inJson = (path) => JSON.stringify(path).slice(1, -1);
    const transcript = join(folder, name);
    writeFileSync(transcript, `${lines.join("\n").replaceAll(inJson(cwd), inJson(machine.project))}\n`);
    const handoff = (...args) => timeNode(machine, [resolve(values.cli), ...args]).stdout;
    const saved = JSON.parse(
      handoff("save", "--transcript", transcript, "--project", machine.project, "--yes", "--json"),
    );
    const { briefing } = JSON.parse(handoff("resume", saved.handoff_path, "--json"));
    return { size: briefing.length, text: briefing.replaceAll(machine.project, cwd) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function* cutsOf(path) {
  const bytes = readFileSync(path);
  const lines = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().split("\n");
  const { cwd, events } = readEvents(lines);
  for (const [index, { cut, line }] of events.entries()) {
    const [before, after] = [events.slice(0, index), events.slice(index)];
    if (!cut || !cwd || !before.some(({ agent }) => agent)) continue;
    const summary = after.find((event) => event.summary !== undefined)?.summary ?? "";
    yield {
      name: `${basename(path)}:${line + 1}`,
      needs: needsAt(before, after, cwd),
      summary: { size: summary.length, text: summary },
      briefing: briefingOf(basename(path, ".gz"), lines.slice(0, line), cwd),
    };
  }
}

function printTable(cuts) {
  const row = (name, ...cells) =>
    console.log(name.padEnd(52) + cells.map((cell) => String(cell).padStart(18)).join(""));
  const sides = ["summary", "briefing"];
  row(`Found in the text, over ${cuts.length} cuts`, "Client's summary", "Briefing", "Of");
  for (const kind of Object.keys(cuts[0].needs)) {
    const total = cuts.flatMap(({ needs }) => needs[kind]).length;
    const share = (side) => 1 - cuts.flatMap((cut) => missed(cut, kind, side)).length / total;
    row(kind, ...sides.map((side) => (total ? `${(100 * share(side)).toFixed(1)}%` : "-")), total);
  }
  row("Largest size, in characters", ...sides.map((side) => Math.max(...cuts.map((cut) => cut[side].size))));
}

function missed(cut, kind, side) {
  const text = squeezed(cut[side].text);
  return cut.needs[kind].filter((need) => !text.includes(need));
}

if (positionals.length !== 1) {
  console.error("Give one folder of transcripts: npm run replay -- FOLDER");
  process.exit(2);
}
const paths = readdirSync(positionals[0], { recursive: true }).filter((name) => /\.jsonl(?:\.gz)?$/.test(name));
const cuts = paths.sort().flatMap((name) => [...cutsOf(join(positionals[0], name))]);
if (cuts.length === 0) {
  console.error(`None of the ${paths.length} transcripts is a compacted session of Claude Code, Codex or Copilot CLI.`);
  process.exit(2);
}
for (const cut of values.misses ? cuts : []) {
  for (const kind of Object.keys(cut.needs)) {
    for (const need of missed(cut, kind, "briefing")) console.log(`${cut.name}: ${kind}: ${need}`);
  }
}
printTable(cuts);

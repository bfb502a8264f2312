// `handoff extract` as a whole process. Cold means no checkpoint and no LOG; the file is in the system's page cache.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CLI, createMachine, median, timeNode } from "../measure.mjs";
import { TranscriptWriter } from "../transcript-writer.mjs";

const BASELINE = join(import.meta.dirname, "parse-every-line.cjs");
const PLAIN = "readline and JSON.parse";
/** How much slower per byte still counts as linear. */
const LINEAR_SLACK = 1.1;

export default async function* ({ folder, quick }) {
  const machine = createMachine(folder);
  const writer = new TranscriptWriter(join(folder, "0f0f0f0f-0000-4000-8000-000000000000.jsonl"), machine.project);

  const small = measure(machine, writer, 200e6, 15);
  yield time("extract, cold, 200 MB", small.cold, PLAIN, small.plain, 1 / 2);
  yield memory("extract, cold, 200 MB: peak memory", small, 160);
  yield time("extract after one more turn, 200 MB", small.again, "cold", small.cold, 1 / 2);
  if (quick) return;

  const large = measure(machine, writer, 2000e6, 3);
  yield time("extract, cold, 2 GB", large.cold, "ten times 200 MB", small.cold * 10, LINEAR_SLACK);
  yield time("extract, cold, 2 GB", large.cold, PLAIN, large.plain, 1 / 2);
  yield memory("extract, cold, 2 GB: peak memory", large, 300);
  yield time("extract after one more turn, 2 GB", large.again, "cold", large.cold, 1 / 4);
}

function time(name, value, baselineName, baseline, share) {
  return { name, value, unit: "ms", baseline: { name: baselineName, value: baseline }, limit: baseline * share };
}

function memory(name, { peak, plainPeak }, limit) {
  return { name, value: peak, unit: "MiB", baseline: { name: PLAIN, value: plainPeak }, limit };
}

/** The runs alternate, so that a busy moment slows each of them alike. Times are medians and memory is the worst. */
function measure(machine, writer, bytes, rounds) {
  writer.growTo(bytes);
  const runs = { plain: [], cold: [], again: [] };
  let resumedLog;
  for (let round = 0; round < rounds; round++) {
    runs.plain.push(timeNode(machine, [BASELINE, writer.path]));
    for (const path of [machine.state, join(machine.project, ".claude")])
      rmSync(path, { recursive: true, force: true });
    const cold = extract(machine, writer);
    assert(round === 0 || cold.items === resumedLog, "A resumed read and a cold one gave different LOGs");
    writer.addTurn();
    const again = extract(machine, writer);
    resumedLog = again.items;
    runs.cold.push(cold);
    runs.again.push(again);
  }
  const ms = (list) => median(list.map((run) => run.ms));
  const peak = (list) => Math.max(...list.map((run) => run.mebibytes));
  return {
    plain: ms(runs.plain),
    cold: ms(runs.cold),
    again: ms(runs.again),
    peak: peak(runs.cold),
    plainPeak: peak(runs.plain),
  };
}

function extract(machine, writer) {
  const { ms, mebibytes, stdout } = timeNode(machine, [CLI, "extract", "--transcript", writer.path]);
  const log = readFileSync(JSON.parse(stdout).log_path, "utf8");
  assert.equal(log.match(/^### \[d\d+\]/gm).length, writer.prompts);
  return { ms, mebibytes, items: log.slice(log.indexOf("\n### [")) };
}

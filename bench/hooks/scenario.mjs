// `handoff hook` as a whole process: the events that come on every turn, and usually have nothing to do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CLI, createMachine, median, timeNode } from "../measure.mjs";
import { TranscriptWriter } from "../transcript-writer.mjs";

const ROUNDS = 41;

export default async function* ({ folder }) {
  const machine = createMachine(folder);
  const writer = new TranscriptWriter(join(folder, "session.jsonl"), machine.project, 1);
  const elsewhere = join(folder, "elsewhere");
  mkdirSync(elsewhere);
  execFileSync(process.execPath, [CLI, "baton", "begin", "Another project's."], {
    cwd: elsewhere,
    env: machine.variables,
  });

  const hook = (fields) => {
    const event = { session_id: "bench", transcript_path: writer.path, cwd: machine.project, ...fields };
    const { ms, stdout } = timeNode(machine, [CLI, "hook"], JSON.stringify(event));
    assert.equal(stdout, "");
    return ms;
  };
  // In turns, so that a change in the machine's load falls on all alike.
  const rounds = Array.from({ length: ROUNDS }, () => {
    const start = hook({ hook_event_name: "SessionStart", source: "startup" });
    writer.addTurn();
    return { start, stop: hook({ hook_event_name: "Stop" }), node: timeNode(machine, ["-e", "0"]).ms };
  });
  assert.deepEqual(JSON.parse(timeNode(machine, [CLI, "doctor", "--json"]).stdout).hook_failures, []);

  const of = (name) => median(rounds.map((round) => round[name]));
  const against = { unit: "ms", baseline: { name: "node -e 0", value: of("node") }, limit: of("node") + 100 };
  yield { name: "SessionStart hook, no baton for the project", value: of("start"), ...against };
  yield { name: "Stop hook after a turn that wrote no handoff", value: of("stop"), ...against };
}

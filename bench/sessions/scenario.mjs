// `handoff sessions` as a whole process, on a machine with 5,000 sessions in 100 projects.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, createMachine, median, timeNode } from "../measure.mjs";
import { TranscriptWriter } from "../transcript-writer.mjs";

const PROJECTS = 100;
const SESSIONS_EACH = 50;
const ROUNDS = 5;

export default async function* ({ folder }) {
  const machine = createMachine(folder);
  writeSessions(machine, folder);
  const list = () => {
    const { ms, stdout } = timeNode(machine, [CLI, "sessions", "--json"]);
    assert.equal(JSON.parse(stdout).sessions.length, PROJECTS * SESSIONS_EACH);
    return ms;
  };
  const rounds = Array.from({ length: ROUNDS }, () => {
    rmSync(machine.state, { recursive: true, force: true });
    return { start: timeNode(machine, ["-e", "0"]).ms, cold: list(), warm: list() };
  });
  const of = (name) => median(rounds.map((round) => round[name]));
  const baseline = { name: "node -e 0", value: of("start") };
  yield { name: "list 5,000 sessions, cold", value: of("cold"), unit: "ms", baseline, limit: 2000 };
  yield { name: "list 5,000 sessions, warm", value: of("warm"), unit: "ms", baseline, limit: 500 };
}

/** Each session is about 250 KB and has no title, which makes a list search all of its tail. */
export function writeSessions(machine, folder) {
  for (let project = 0; project < PROJECTS; project++) {
    const cwd = join(machine.project, `project-${project}`);
    const writer = new TranscriptWriter(join(folder, `sample-${project}.jsonl`), cwd, project);
    writer.addTurn();
    const content = readFileSync(writer.path);
    const store = join(machine.home, ".claude", "projects", cwd.replace(/[^a-z0-9]/gi, "-"));
    mkdirSync(store, { recursive: true });
    for (let session = 0; session < SESSIONS_EACH; session++) {
      const number = String(project * SESSIONS_EACH + session).padStart(8, "0");
      writeFileSync(join(store, `${number}-0000-4000-8000-000000000000.jsonl`), content);
    }
  }
}

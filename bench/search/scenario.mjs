// `handoff search` as a whole process, over one project's sessions. Cold means no index and no cache.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { CLI, createMachine, median, timeNode } from "../measure.mjs";
import { TranscriptWriter } from "../transcript-writer.mjs";

const SESSIONS = 300;
const SESSION_BYTES = 1_050_000;
const GROWTH = 10;

export default async function* ({ folder, quick }) {
  const machine = createMachine(folder);
  const small = measure(machine, 0, SESSIONS);
  const label = `${SESSIONS} sessions, ${Math.round(small.bytes / 1e6)} MB`;
  yield { name: `search, cold, ${label}`, value: small.cold, unit: "ms" };
  yield { name: `search, warm, ${label}`, value: small.warm, unit: "ms", limit: 500 };
  yield { name: "search, warm: peak memory", value: small.peak, unit: "MiB" };
  yield { name: "search: size of the index", value: small.index / 1e6, unit: "MB", limit: small.bytes / 1e7 };
  if (quick) return;

  const large = measure(machine, SESSIONS, GROWTH * SESSIONS);
  const grown = (name, key, unit, scale = 1) => ({
    name: `search, ${GROWTH * SESSIONS} sessions: ${name}`,
    value: large[key] / scale,
    unit,
    limit: (GROWTH * small[key]) / scale,
  });
  yield grown("indexing the new ones", "cold", "ms");
  yield grown("warm", "warm", "ms");
  yield grown("warm, peak memory", "peak", "MiB");
  yield { ...grown("size of the index", "index", "MB", 1e6), limit: (small.bytes + large.bytes) / 1e7 };
}

/** Adds the sessions numbered `from` up to `to`, and searches them all for words that every session has. */
function measure(machine, from, to) {
  const sessions = join(machine.home, ".claude", "projects", machine.project.replace(/[^a-z0-9]/gi, "-"));
  let bytes = 0;
  for (let number = from; number < to; number++) {
    const name = `${String(number).padStart(8, "0")}-0000-4000-8000-000000000000.jsonl`;
    const writer = new TranscriptWriter(join(sessions, name), machine.project, number + 1);
    writer.growTo(SESSION_BYTES);
    bytes += writer.bytes;
  }
  const [cold, ...warm] = Array.from({ length: 6 }, () =>
    timeNode(machine, [CLI, "search", "stock", "cents", "--json"]),
  );
  for (const { stdout } of [cold, ...warm]) assert.equal(JSON.parse(stdout).results.length, 10);
  const index = join(machine.state, "search");
  return {
    bytes,
    cold: cold.ms,
    warm: median(warm.map(({ ms }) => ms)),
    peak: Math.max(...warm.map(({ mebibytes }) => mebibytes)),
    index: readdirSync(index).reduce((sum, name) => sum + statSync(join(index, name)).size, 0),
  };
}

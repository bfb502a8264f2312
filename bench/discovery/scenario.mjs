// What fills the tree, in a folder with 100 nested repositories, 100,000 files and 5,000 sessions.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import esbuild from "esbuild";
import { esbuildWat } from "../../scripts/assemble-wat.mjs";
import { createMachine, median, timeNode } from "../measure.mjs";
import { writeSessions } from "../sessions/scenario.mjs";

const REPOSITORIES = 100;
const FOLDERS_EACH = 100;
const FILES_IN_A_FOLDER = 10;
const ROUNDS = 5;

const PLAIN_WALK = `
  const started = performance.now();
  require("node:fs").readdirSync(".", { recursive: true }).filter((name) => /handoff.*\\.md$/i.test(name));
  console.log(performance.now() - started);`;

export default async function* ({ folder }) {
  const machine = createMachine(folder);
  writeWorkspace(machine, folder);
  const probe = await bundleProbe(folder);

  const rounds = Array.from({ length: ROUNDS }, () => {
    rmSync(machine.state, { recursive: true, force: true });
    const { cold, warm, handoffsAlone, found } = JSON.parse(timeNode(machine, [probe]).stdout);
    assert.deepEqual(found, { handoffs: REPOSITORIES, sessions: 5000 });
    return { cold, warm, handoffsAlone, walk: Number(timeNode(machine, ["-e", PLAIN_WALK]).stdout) };
  });
  const of = (name) => median(rounds.map((round) => round[name]));
  const baseline = { name: "recursive readdir", value: of("walk") };
  yield { name: "discover handoffs and sessions, cold", value: of("cold"), unit: "ms", baseline, limit: 3000 };
  yield { name: "discover handoffs and sessions, warm", value: of("warm"), unit: "ms", baseline, limit: 1000 };
  yield { name: "list and rank 100 handoffs, warm", value: of("handoffsAlone"), unit: "ms", baseline };
}

export function writeWorkspace(machine, folder) {
  writeSessions(machine, folder);
  for (let index = 0; index < REPOSITORIES; index++) writeRepository(machine, index);
}

function writeRepository(machine, index) {
  const root = join(machine.project, `project-${index}`);
  for (let number = 0; number < FOLDERS_EACH; number++) {
    const folder = join(root, "src", `area-${number % 10}`, `part-${number}`);
    mkdirSync(folder, { recursive: true });
    for (let file = 0; file < FILES_IN_A_FOLDER; file++) writeFileSync(join(folder, `file-${file}.ts`), "");
  }
  const steps = Array.from(
    { length: 10 },
    (_, n) => `${n + 1}. Finish \`src/area-${n}/part-${n}/file-0.ts\` and its test.`,
  );
  const done = Array.from(
    { length: 120 },
    (_, n) => `- Change ${n} went in after review, with a note on why it was needed.`,
  );
  mkdirSync(join(root, ".claude"));
  writeFileSync(
    join(root, ".claude", "HANDOFF.md"),
    ["# Handoff", "## Done", ...done, "## Next steps", ...steps].join("\n"),
  );

  const git = (...args) => execFileSync("git", args, { cwd: root, env: machine.variables });
  git("init", "-q");
  git("add", "-A");
  git("-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", "commit", "-qm", "Start");
}

async function bundleProbe(folder) {
  const outfile = join(folder, "probe.cjs");
  await esbuild.build({
    entryPoints: [join(import.meta.dirname, "probe.mjs")],
    outfile,
    bundle: true,
    platform: "node",
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    loader: { ".md": "text" },
    plugins: [esbuildWat],
  });
  return outfile;
}

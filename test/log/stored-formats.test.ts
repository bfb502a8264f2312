// The samples in fixtures/stored are files that users have on disk. Never regenerate them: add a folder for a new version.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { extract } from "../../src/features/extract/extract";
import { loadHandoff } from "../../src/features/gate/load-handoff";
import { listVersions } from "../../src/features/history/history";
import { readPublishedLog } from "../../src/log/log-store";
import { readSettings } from "../../src/project/settings";
import {
  anchorsOf,
  createProject,
  findingsOf,
  portsOn,
  PRD,
  readJson,
  sessionId,
  startSession,
} from "../support/saving";
import { CLAUDE_SESSIONS, FIXTURES } from "../support/scratch";

const PYTHON_SESSION = "0a1b2c3d-0000-4000-8000-000000000001";

function withSample(name) {
  const scratch = createProject();
  cpSync(join(FIXTURES, "stored", name), join(scratch.project, ".claude"), { recursive: true });
  if (name === "python") cpSync(join(FIXTURES, "handoffs", "prd-pt.HANDOFF.md"), join(scratch.project, PRD));
  return { scratch, ports: portsOn(scratch), path: join(scratch.project, PRD) };
}

test("a version 1 PRD opens with its LOG, its manifest, its history and the LOG of an inherited id", async () => {
  const { scratch, ports, path } = withSample("v1");
  const { handoff, log } = await loadHandoff(ports, { path });
  expect(handoff).toMatchObject({
    format: "prd",
    header: { session: sessionId(2) },
    steps: [{ title: "Expire codes" }],
  });
  expect(log).toMatchObject({ edited: false, manifest: { format_version: 1, snapshot: { branch: "main" } } });
  expect(log.items[0]).toMatchObject({
    id: "d1",
    gate: true,
    parts: [{ text: "Add discount codes.\n\n  They never stack. " }],
  });
  const inherited = await readPublishedLog(ports, {
    handoffPath: path,
    projectRoot: scratch.project,
    session: "00000001",
  });
  expect(inherited.items[0].parts[0].text).toBe("Keep prices in integer cents");
  expect(await listVersions(ports, { handoffPath: path })).toMatchObject([{ session: sessionId(1) }]);
});

test("a version 1 brief and settings file open", async () => {
  const { scratch, ports } = withSample("v1");
  const [name] = readdirSync(join(scratch.project, ".claude", "handoffs"));
  const { handoff } = await loadHandoff(ports, { path: join(scratch.project, ".claude", "handoffs", name) });
  expect(handoff).toMatchObject({
    format: "brief",
    summary: "Write the docs",
    header: { parent: PRD, picked: ["d1"] },
  });
  expect(await readSettings(ports, scratch.project)).toMatchObject({
    warningTokens: 90_000,
    bridge: { bannedWords: ["soon"] },
  });
});

test("a save on top of version 1 files keeps the ids and the words, renews the draft and updates its index line", async () => {
  const { scratch } = withSample("v1");
  const session = startSession(scratch, { id: sessionId(2), began: Date.parse("2026-12-01T10:00:00Z") });
  session
    .say("Add discount codes.\n\n  They never stack. ")
    .reply("Done.")
    .edit("src/cart.js")
    .task("1", "Expire codes");
  expect(await session.finishTask("1").say("Thanks").save()).toMatchObject({
    gate_items: ["d1", "d2"],
    archived_path: expect.any(String),
  });
  expect(scratch.read(PRD)).toContain("Marketing wants discount codes [d1].");
  expect(scratch.read(PRD)).not.toContain("### 1.");
  expect(scratch.read(".claude/ata/INDEX.md").match(/^- /gm)).toHaveLength(2);
});

test("the Python skill's PRD opens with its LOG, found beside it under a shortened name", async () => {
  const { scratch, ports, path } = withSample("python");
  const { log } = await loadHandoff(ports, { path });
  expect(log.edited).toBe(false);
  expect(log.items).toMatchObject([
    { id: "d1", source: "main", parts: [{ text: "Nada de API externa para o frete." }] },
    { id: "x1", parts: [{ text: expect.stringMatching(/## Tabela no banco[^]*Muda sem deploy\.$/) }] },
    { id: "a1", parts: [{ role: "question" }, { role: "answer", text: "No banco" }] },
    { id: "d2" },
    { id: "r1", source: "teammate:5f3e9a01" },
  ]);
  expect((await findingsOf(scratch)).filter(({ code }) => code === "unreferenced-id")).toMatchObject([{ ids: ["r1"] }]);
});

test("a save on top of the Python skill's files keeps their ids and every line of the PRD, and redacts", async () => {
  const { scratch } = withSample("python");
  const written = scratch
    .read(PRD)
    .split("\n")
    .filter((line) => !/^(?:Date|Project|LOG)/.test(line));
  const session = startSession(scratch, { id: PYTHON_SESSION, began: Date.parse("2026-12-18T13:00:00Z") });
  session.say("Nada de API externa para o frete.").reply("Duas opções:").say("Algo que a skill não viu");
  const result = await session
    .say("Use   postgres://loja:Xk29fjq8Lm3p@db.example.invalid/loja para testar.")
    .edit("a.js")
    .save();

  expect(result.gate_items).toEqual(["d1", "a1", "d3", "d2", "r1"]);
  expect(scratch.read(PRD).split("\n")).toEqual(expect.arrayContaining(written));
  expect(scratch.read(PRD)).toMatch(/## A Arquivar[^]*\[d3\] “Algo que a skill não viu”/);
  for (const path of [result.log_path, result.manifest_path])
    expect(readFileSync(path, "utf8")).not.toMatch(/xk29fjq8/i);
});

test("ids of a manifest with only types, times and anchors are matched to a captured session", async () => {
  const scratch = createProject();
  scratch.addSessions("claude-code");
  const run = () => extract(portsOn(scratch), { cwd: scratch.project, session: CLAUDE_SESSIONS.decisions });
  const first = await run();
  const items = readJson(first.manifest_path).items.map(({ id, type, ts, gate, anchor }) => ({
    id: `${id}0`,
    type,
    ts,
    gate,
    anchor,
  }));
  writeFileSync(first.manifest_path, JSON.stringify({ session: first.session, items }));
  const expected = anchorsOf(first);
  rmSync(first.log_path);
  const again = await run();
  expect(anchorsOf(again)).toEqual(expected);
  expect(again.items_total).toBe(first.items_total);
});

test("a command that the Python skill logged raw keeps its id, and is gated only if it is a direction", async () => {
  const scratch = createProject();
  const session = startSession(scratch, { began: 0 }).say("Go").command("/review", "the cart").command("/handoff", "");
  const items = ["go", "<command-name>/review", "<command-name>/handoff"].map((anchor, index) => ({
    id: `d${index + 1}`,
    type: "user_directive",
    ts: new Date((index + 1) * 1000).toISOString(),
    gate: true,
    anchor,
  }));
  scratch.write({ [`.claude/ata/manifest-${session.id}.json`]: JSON.stringify({ session: session.id, items }) });
  const result = await session.extract();
  expect(anchorsOf(result)).toEqual({ d1: "go", d2: "/review the cart" });
  expect(result.items_total).toBe(3);
});

test("the Python skill's ids and PRD are kept when it wrote times to the second and only the start of the session id", async () => {
  const scratch = createProject();
  const session = startSession(scratch, { began: 250 }).say("Go").edit("a.js");
  const items = [{ id: "d7", type: "user_directive", ts: "1970-01-01T00:00:01Z", gate: true, anchor: "go" }];
  scratch.write({
    [`.claude/ata/manifest-${session.id}.json`]: JSON.stringify({ session: session.id, items }),
    [PRD]: `# Session Handoff — PRD\nSession: ${session.id.slice(0, 8)}\n\n## Resumo\nMinhas palavras [d7].\n`,
  });
  expect(await session.save()).toMatchObject({ gate_items: ["d7"] });
  expect(scratch.read(PRD)).toContain("## Resumo\nMinhas palavras [d7].");
});

import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { measureContext } from "../../../src/features/meter/context-use";
import { chooseSaveOrResume } from "../../../src/features/meter/save-or-resume";
import { describeChoice } from "../../../src/features/meter/wording";
import { savePrd as save } from "../../../src/features/save/save-prd";
import { createPorts } from "../../../src/hosts/machine/ports";
import { addPrompt } from "../../support/sample";
import { CLAUDE_SESSIONS, createScratch, writeTree } from "../../support/scratch";

const SESSION = CLAUDE_SESSIONS.decisions;
const HANDOFF = { "HANDOFF.md": "# Handoff\n\n## Next steps\n\n- Ship it\n" };

function machine({ files = {}, reports = {}, variables = {}, withSessions = true } = {}) {
  const scratch = createScratch();
  scratch.commit(files);
  const transcript =
    withSessions && scratch.addSessions("claude-code").find((path) => path.endsWith(`${SESSION}.jsonl`));
  const ports = createPorts({ variables: { ...scratch.variables, ...variables } });
  writeTree(ports.environment.tempFolder, reports);
  const input = { folders: [scratch.project], sessionId: withSessions ? SESSION : undefined };
  return {
    ports,
    transcript,
    choose: (now = ports.now) => chooseSaveOrResume({ ...ports, now }, input),
    save: () => save(ports, { cwd: scratch.project, transcript, yes: true }),
  };
}

test("with no session it resumes, or says that there is nothing to do", async () => {
  expect(await machine({ withSessions: false, files: HANDOFF }).choose()).toEqual({
    action: "resume",
    reason: "no-session",
  });
  expect(await machine({ withSessions: false }).choose()).toMatchObject({ reason: "nothing-found" });
});

test("unsaved work is saved, then resumed, and saved again after more work", async () => {
  const { choose, save, transcript } = machine();
  expect(await choose()).toMatchObject({ action: "save", session: { id: SESSION } });
  await save();
  expect(await choose()).toMatchObject({ action: "resume", reason: "all-saved" });
  addPrompt(transcript, "One more thing");
  expect(describeChoice(await choose())).toMatch(/^1 unsaved direction, [\d.]+k tokens: saving\.$/);
});

test("a short session beside another's handoff is a question", async () => {
  expect(await machine({ files: HANDOFF }).choose()).toMatchObject({ action: "ask", reason: "unsaved-but-fresh" });
});

test("the session's own report wins over the shared one, and settles that question", async () => {
  const reports = { [`claude-context-pct-${SESSION}`]: "76\n", "claude-context-pct": "5" };
  expect(describeChoice(await machine({ files: HANDOFF, reports }).choose())).toMatch(/tokens, 76%: saving\.$/);
});

test("low is under half of CLAUDE_CONTEXT_THRESHOLD", async () => {
  const choose = (variables) =>
    machine({ files: HANDOFF, reports: { "claude-context-pct": "30" }, variables }).choose();
  expect(await choose({})).toMatchObject({ action: "ask" });
  expect(await choose({ CLAUDE_CONTEXT_THRESHOLD: "nonsense" })).toMatchObject({ action: "ask" });
  expect(await choose({ CLAUDE_CONTEXT_THRESHOLD: "60" })).toMatchObject({ action: "save" });
});

test("the shared report counts only while it is recent, and never for the meter", async () => {
  const { ports, choose, transcript } = machine({ reports: { "claude-context-pct": "90" } });
  expect(await measureContext(ports, { transcript })).toMatchObject({ percent: null });
  expect((await choose()).advice.percent).toBe(90);
  utimesSync(join(ports.environment.tempFolder, "claude-context-pct"), 0, 0);
  expect((await choose()).advice.percent).toBeNull();
});

test("a saved session that is long is a question only while it is live", async () => {
  const { choose, save } = machine({ reports: { [`claude-context-pct-${SESSION}`]: "90" } });
  await save();
  const updated = Date.parse((await choose()).session.updated);
  expect(await choose(() => new Date(updated + 60_000))).toMatchObject({ action: "ask", reason: "saved-but-full" });
  expect(await choose(() => new Date(updated + 86_400_000))).toMatchObject({ action: "resume" });
});

test("the editor's warning level wins over the project's, and broken settings do not stop the meter", async () => {
  const level = async (settings, levels = {}) => {
    const { ports, transcript } = machine({ files: { ".claude/handoff.json": settings } });
    return (await measureContext(ports, { transcript, ...levels })).level;
  };
  expect(await level('{ "warningTokens": 10 }')).toBe("warning");
  expect(await level('{ "warningTokens": 10 }', { warningTokens: 500_000 })).toBe("low");
  expect(await level("{")).toBe("low");
});

// What every reader must find in the captured sessions, as truth.json states it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { testResults } from "../support/captures";
import { AGENTS } from "../../src/agents";
import { createScratch, FIXTURES } from "../support/scratch";
import { directionsOf, entriesOf, sessionsOn } from "../support/sessions";

const CAPTURES = join(FIXTURES, "agents");
const { transcripts } = JSON.parse(readFileSync(join(CAPTURES, "truth.json"), "utf8"));

/** The truth of a file, with that of the file which it continues. */
function truthOf(name) {
  const own = transcripts[name];
  if (!own.continues) return own;
  const base = truthOf(own.continues);
  const kept = base.prompts.filter((prompt) => !own.abandonsInBase.includes(prompt));
  return { ...base, prompts: [...kept, ...own.prompts], abandoned: own.abandonsInBase };
}

const isDirectingCommand = (command) => /^\/(?!handoff|rename)\S+ \S/.test(command);

test("every agent is listed once", () => {
  const agents = join(import.meta.dirname, "../../src/agents");
  const folders = readdirSync(agents).filter((name) => existsSync(join(agents, name, "index.ts")));
  expect(AGENTS.map(({ id }) => id).sort()).toEqual(folders.sort());
});

describe.each(Object.keys(transcripts).filter((name) => !transcripts[name].subagentOf))("%s", (name) => {
  const truth = truthOf(name);
  let session;
  const texts = (kind, filter = () => true) =>
    entriesOf(session, kind)
      .filter(filter)
      .map((entry) => entry.text);

  beforeAll(async () => {
    session = await sessionsOn(createScratch()).read(join(CAPTURES, name));
  });

  test("is recognised by its content, whole and undamaged", () => {
    expect(session).toMatchObject({ agent: name.split("/")[0], damagedLines: 0 });
    expect(session.transcripts[0]).toBe(join(CAPTURES, name));
    expect(session.title).toEqual(truth.title ?? expect.stringMatching(/\S/));
    if (session.agent !== "vscode-chat") expect(session.cwd).toBe("/home/dev/shop");
  });

  test("has exactly the user's prompts, notes and commands as directions", () => {
    const via = (...ways) => texts("direction", (entry) => !entry.retracted && ways.includes(entry.via));
    expect(via("prompt", "mid-turn")).toEqual(truth.prompts);
    expect(via("approval-note")).toEqual(truth.approvalNotes ?? []);
    expect(via("command")).toEqual((truth.commands ?? []).filter(isDirectingCommand));
    expect(texts("direction", (entry) => entry.retracted)).toEqual(truth.abandoned ?? []);
  });

  test("takes no machine text for the user's", () => {
    const spoken = [...directionsOf(session), ...entriesOf(session, "rejection").map((entry) => entry.instruction)];
    for (const text of [truth.notUserText, truth.injected, truth.neverSent].flatMap((list) => list ?? []))
      expect(spoken.join("\n")).not.toContain(text);
  });

  test("has each answer and each question left open", () => {
    expect(entriesOf(session, "answer").map(({ question, answers, notes }) => [question, answers, notes])).toEqual(
      (truth.answers ?? []).map(({ question, answer, notes }) => [question, answer, notes]),
    );
    expect(entriesOf(session, "unanswered").map((entry) => entry.question)).toEqual(truth.unanswered ?? []);
  });

  test("has each version of the plan with its verdict", () => {
    expect(entriesOf(session, "plan").map((plan) => [plan.text, plan.verdict, plan.editedByUser ?? false])).toEqual(
      (truth.plans ?? []).map((plan) => [plan.text, plan.approved ? "approved" : "rejected", !!plan.editedByUser]),
    );
  });

  test("has each rejection with the user's instruction", () => {
    const ofPlans = (truth.plans ?? []).filter((plan) => plan.feedback).map((plan) => [plan.text, plan.feedback]);
    const ofCalls = (truth.rejections ?? []).map(({ target, instruction }) => [target, instruction]);
    const found = entriesOf(session, "rejection");
    expect(found.map(({ target, instruction }) => [target, instruction ?? null]).sort()).toEqual(
      [...ofPlans, ...ofCalls].sort(),
    );
    for (const { tool, target, inSubagent = false } of truth.rejections ?? []) {
      const rejection = found.find((entry) => entry.target === target);
      expect([rejection.tool, rejection.source !== "main"]).toEqual([tool, inSubagent]);
    }
  });

  test("has the commands, shell input, interruptions, compactions and diagrams", () => {
    const commands = (truth.commands ?? []).filter((command) => !isDirectingCommand(command));
    expect(texts("command")).toEqual(expect.arrayContaining(commands));
    expect(texts("shell")).toEqual(truth.shell ?? []);
    expect(session.context.compactions).toHaveLength(truth.compactions ?? 0);
    if (truth.interruptions) expect(entriesOf(session, "interruption")).toHaveLength(truth.interruptions);
    for (const diagram of truth.diagrams ?? []) expect(texts("message").join("\n")).toContain(diagram);
  });

  test("has the tasks, edited files, test runs and commits", () => {
    expect(session.tasks.map(({ subject, status }) => ({ text: subject, status }))).toEqual(truth.tasks ?? []);
    expect([...new Set(session.edits.map((edit) => edit.path))].sort()).toEqual(
      [...(truth.editedFiles ?? []), ...(truth.editedBySubagent ?? [])].sort(),
    );
    expect(testResults(session).map(([command, passed]) => ({ command, passed }))).toEqual(truth.testRuns ?? []);
    expect(session.commits.map((commit) => commit.subject)).toEqual(truth.commits ?? []);
  });

  test("gives each entry a key of its own and a time", () => {
    expect(new Set(session.entries.map((entry) => entry.key)).size).toBe(session.entries.length);
    for (const { ts } of session.entries) expect(ts).toMatch(/^202\d-\d\d-\d\dT[\d:.]{12}Z$/);
  });
});

// What every reader must find in a captured session, as a truth.json states it.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { testResults } from "./captures";
import { createScratch, FIXTURES, writeTree } from "./scratch";
import { directionsOf, entriesOf, sessionsOn } from "./sessions";

const isDirectingCommand = (command) => /^\/(?!handoff|rename)\S+ \S/.test(command);

export function testContract(name, truth, read) {
  let session, reference;
  const texts = (kind, filter = () => true) =>
    entriesOf(session, kind)
      .filter(filter)
      .map((entry) => entry.text);

  beforeAll(async () => {
    ({ session, reference } = await read());
  });

  test("is recognised by its content, whole and undamaged", () => {
    expect(session).toMatchObject({ agent: name.split("/")[0], damagedLines: 0 });
    expect(session.transcripts[0]).toBe(reference);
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
    for (const { tool, target, instruction, inSubagent = false } of truth.rejections ?? []) {
      const rejection = found.find((entry) => entry.target === target && (entry.instruction ?? null) === instruction);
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
}

const MORE = join(FIXTURES, "more-agents");
const CHECK_COMMAND = "TEMPLATE: review the following carefully. $ARGUMENTS\n";

/** The contract for the wanted files of `more-agents`. Each is read from a copy, beside the command file of its user. */
export function describeMoreAgents(isWanted) {
  const { transcripts } = JSON.parse(readFileSync(join(MORE, "truth.json"), "utf8"));
  const read = async (name) => {
    const scratch = createScratch();
    cpSync(MORE, join(scratch.folder, "captures"), { recursive: true });
    writeTree(scratch.home, {
      ".config/opencode/command/check.md": CHECK_COMMAND,
      ".pi/agent/prompts/check.md": CHECK_COMMAND,
    });
    const reference = join(scratch.folder, "captures", name);
    return { reference, session: await sessionsOn(scratch).read(reference) };
  };
  describe.each(Object.keys(transcripts).filter((name) => isWanted(name) && !transcripts[name].subagentOf))(
    "%s",
    (name) => {
      const { commands = [], expandedCommands = [], ...truth } = transcripts[name];
      if (!truth.forkOf) {
        testContract(name, { ...truth, commands: [...expandedCommands.map(({ typed }) => typed), ...commands] }, () =>
          read(name),
        );
        return;
      }
      test("has its parent's prompts and then its own", async () => {
        const said = entriesOf((await read(name)).session, "direction").filter(
          ({ via, retracted }) => via !== "command" && !retracted,
        );
        expect(said.map(({ text }) => text)).toEqual([...truth.inherited, ...truth.prompts]);
      });
    },
  );
}

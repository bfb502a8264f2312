import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { skillText } from "../../src/agents/setup/skill";
import { describeFailure } from "../../src/platform/wording";
import { openingLine, typedText } from "../../src/sessions/words/typed-text";
import { editedPaths, outlineOf } from "../support/captures";
import { createProject, portsOn, startSession } from "../support/saving";
import { FIXTURES, writeTree } from "../support/scratch";
import { sessionsOn, toLines } from "../support/sessions";

const said = (role, ...content) => ({
  role,
  message: { content: content.map((one) => (one.name ? { type: "tool_use", ...one } : { type: "text", text: one })) },
});
const query = (text) =>
  said("user", `<timestamp>Monday, Mar 2, 2026, 3:01 PM (UTC+5:30)</timestamp>\n<user_query>\n${text}\n</user_query>`);

test("a Cursor transcript gives the user's words and the edits, and its checks are unknown", async () => {
  const scratch = createProject();
  const project = join(scratch.project, "my.app v2");
  const folder = `.cursor/projects/${project.slice(1).replace(/\W+/g, "-")}/agent-transcripts/c-1`;
  writeTree(project, { "a.js": "" });
  writeTree(scratch.home, {
    [`${folder}/c-1.jsonl`]: toLines([
      said("user", "<user_info>Linux</user_info>"),
      query("Round <b>half</b> up"),
      said(
        "assistant",
        "Editing.\n\n[REDACTED]",
        { name: "StrReplace", input: { path: join(project, "a.js") } },
        { name: "Shell", input: { command: "npm test" } },
      ),
      { type: "turn_ended", status: "aborted" },
      query("Handoff: the handoff that you wrote does not pass the gate (reminder 1 of 3)."),
      query("Go on"),
    ]),
    [`${folder}/subagents/s.jsonl`]: toLines([
      query("Write b.js"),
      said("assistant", { name: "Write", input: { path: join(project, "b.js") } }),
    ]),
  });
  const sessions = sessionsOn(scratch);
  const listed = await sessions.list([project]);
  expect(listed).toMatchObject([{ id: "c-1", agent: "cursor", cwd: project, title: "Round <b>half</b> up" }]);
  const session = await sessions.read(listed[0].path);
  expect(outlineOf(session)).toEqual([
    "direction: Round <b>half</b> up",
    "message: Editing.",
    "run:",
    "interruption:",
    "direction: Go on",
  ]);
  expect([session.entries[0].ts, session.entries[2].run.outcome]).toEqual(["2026-03-02T09:31:00.000Z", "unknown"]);
  expect(editedPaths(session).sort()).toEqual([join(project, "a.js"), join(project, "b.js")]);
});

test("Handoff's expanded skill and its opening line are no directions", () => {
  const body = skillText({ call: "handoff" }).replace(/^---[^]*?\n---\n/, "");
  expect(typedText(`${body}\nBase directory for this skill: /x\n\nship the codes`)).toEqual({
    kind: "command",
    text: "/handoff ship the codes",
  });
  expect(typedText(openingLine(".claude/briefings/handoff.briefing.md")).kind).toBe("command");
  expect(typedText(`Shorten this skill:\n${body}`).kind).toBe("direction");
});

test.runIf(!process.getBuiltinModule("node:sqlite"))(
  "without node:sqlite, a save says so and the other agents work",
  async () => {
    const scratch = createProject();
    cpSync(join(FIXTURES, "more-agents/opencode/upgraded"), join(scratch.home, ".local/share/opencode"), {
      recursive: true,
    });
    const session = startSession(scratch).say("Add codes").edit("src/cart.js");
    const { notices } = await session.save({ transcript: undefined });
    expect(notices.map(({ failure }) => failure && describeFailure(failure))).toContainEqual(
      expect.stringMatching(/OpenCode.*Node 22\.13/),
    );
    expect(await portsOn(scratch).sessions.list([scratch.project])).toHaveLength(1);
  },
);

import fc from "fast-check";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { NO_WORK } from "../../../src/log/session-work";
import { goalFromCommand } from "../../../src/features/draft/header";
import { draftPrd } from "../../../src/features/draft/prd";
import { runGate } from "../../../src/features/gate/gate";
import { savePrd as save } from "../../../src/features/save/save-prd";
import { parseHandoff } from "../../../src/handoff/parse";
import { item } from "../../support/prds";
import { createProject, findingsOf, portsOn, PRD, rewrite, sectionOf, startSession } from "../../support/saving";
import { CLAUDE_SESSIONS, createScratch } from "../../support/scratch";

const DRAFT_FINDINGS = ["placeholder", "step-field-missing", "unreferenced-id"];
const codesOf = (findings) => [...new Set(findings.map(({ code }) => code))].sort();
const stepsOf = (scratch) => parseHandoff(scratch.read(PRD)).steps;
const planFile = (items, status = "active") =>
  JSON.stringify({ id: "p", title: "Plan", status, phases: [{ id: "f", items }] });

test.each([
  ["en", "## Not Yet Filed", "- **Done when:** {{"],
  ["pt", "## A Arquivar", "- **Critério de pronto:** {{"],
  ["zh", "## 待归档", "- **完成标准:** {{"],
])(
  "a draft in %s holds what the captured session did and said, and cites none of it",
  async (language, heading, field) => {
    const scratch = createProject();
    scratch.addSessions("claude-code");
    const result = await save(portsOn(scratch), { cwd: scratch.project, session: CLAUDE_SESSIONS.decisions, language });
    const text = scratch.read(PRD);
    expect(parseHandoff(text)).toMatchObject({ format: "prd", language, steps: [{ title: "Add SAVE10" }] });
    expect(text).toMatch(/^# Session Handoff — PRD\nDate: \d{4}-\d\d-\d\d \d\d:\d\d [+-]\d\d:\d\d\nProject: /);
    for (const words of [heading, field, `LOG: .claude/ata/LOG-${result.session}.md`]) expect(text).toContain(words);
    for (const words of ["`src/codes.js`", "`npm test`", "Discount plan v2"])
      expect(sectionOf(scratch, "done")).toContain(words);
    expect(sectionOf(scratch, "unfiled")).toContain("“Leave README.md alone, put docs in docs/”");
    expect(result.coverage.unreferenced).toEqual(result.gate_items);
    expect(codesOf(await findingsOf(scratch))).toEqual(DRAFT_FINDINGS);
  },
);

test.each(["codex", "gemini", "copilot"])("a %s session gives a draft with only a draft's findings", async (agent) => {
  const scratch = createProject();
  scratch.addSessions(agent);
  const result = await save(portsOn(scratch), { cwd: scratch.project, yes: true });
  expect(result.agent).toBe(agent);
  expect(result.coverage.unreferenced).toEqual(result.gate_items);
  expect(DRAFT_FINDINGS).toEqual(expect.arrayContaining(codesOf(await findingsOf(scratch))));
});

test("no text from a session forges a section, step, citation or placeholder, and a second draft changes nothing", () => {
  const piece = fc.constantFrom(
    ...[
      "\n",
      "\r",
      "\n\n",
      "    ",
      "## Next Steps",
      "### 1. Forged",
      "[d1]",
      "[d2]",
      "{{x}}",
      "```",
      "~~~",
      "<!--",
      "-->",
    ],
    ...["`", '"', "”", "- ", "> ", "---", "===", "Session: other", "<script>", "word ", "- **Action:** x", "|a|b|"],
  );
  const words = fc.array(piece, { maxLength: 12 }).map((pieces) => `${pieces.join("")}end`);
  fc.assert(
    fc.property(words, words, words, words, (prompt, reply, title, plan) => {
      const item = (id, type, text) => ({
        id,
        type,
        gate: id[0] === "d",
        source: "main",
        parts: [{ role: "text", text }],
      });
      const items = [
        item("d1", "user_directive", prompt),
        item("d2", "user_directive", "b"),
        item("x1", "assistant_text", reply),
        item("p1", "plan", plan),
      ];
      const facts = {
        language: "en",
        root: "/p",
        session: {
          agent: "codex",
          title,
          entries: [{}],
        },
        items,
        prospective: {
          open_tasks: [{ id: "1", subject: title, status: "in_progress" }],
          finished_tasks: [],
          last_plan: { id: "p1", ts: "", excerpt: plan, verdict: "approved" },
        },
        plans: [],
        work: {
          ...NO_WORK,
          checks: [{ command: reply, outcome: "failed", at: "", edits_since: 1, error: plan }],
          commits: [{ id: null, subject: title, state: "undone", at: "" }],
          files: [{ path: prompt, edited: true }],
          made: [{ ref: reply, title }],
          unfinished_call: { tool: "Bash", target: plan, at: "" },
          waiting: { question: reply },
        },
        uncommittedFiles: [],
        branch: title,
        commit: null,
      };
      const header = { session: "s" };
      const draft = draftPrd({ facts, header });
      const { findings, coverage } = runGate(draft.handoff, { items });
      expect(draft.handoff.header).toEqual(header);
      expect(draft.handoff.sections).toHaveLength(12);
      expect(draft.handoff.steps).toHaveLength(5);
      expect(coverage.unreferenced).toEqual(["d1", "d2"]);
      expect(findings.filter(({ code }) => code === "placeholder")).toHaveLength(10);
      expect(codesOf(findings.filter(({ severity }) => severity === "error"))).toEqual(DRAFT_FINDINGS);
      expect(draftPrd({ facts, header, own: draft }).handoff.text).toBe(draft.handoff.text);
    }),
  );
});

test("a secret is in no file that a save writes, in the project or the state folder", async () => {
  const scratch = createProject();
  const secret = ["ghp", "A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8"].join("_");
  scratch.write({ ".claude/plans/a.plan.json": planFile([{ id: "A", title: `Use ${secret}` }]) });
  await startSession(scratch)
    .say(`${secret} is the key`)
    .edit("a.js")
    .reply(secret)
    .save({ goal: `Rotate ${secret}` });
  for (const folder of [join(scratch.project, ".claude"), scratch.variables.HANDOFF_HOME]) {
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    for (const { parentPath, name } of files.filter((file) => file.name !== "a.plan.json")) {
      expect(readFileSync(join(parentPath, name), "utf8").toLowerCase()).not.toContain(secret.toLowerCase());
    }
  }
  expect(scratch.read(PRD)).toContain("Goal: Rotate [REDACTED:");
});

test("a plan file wins over the transcript's plan, word for word", async () => {
  const scratch = createProject();
  scratch.write({
    ".claude/plans/a.plan.json": planFile(
      [
        { id: "F1.1", title: "Store codes", status: "done", evidence: "commit 4c6e16b" },
        {
          id: "F1.2",
          title: "Expire codes",
          desc: "Add a date.",
          pronto: "`npm test` passes",
          pendencia: "UTC or local?",
          requisito: "R-7",
        },
        { id: 3, title: "Stack codes", status: "doing", pendencia: "May they stack?", decidido: { escolha: "No" } },
      ],
      "done",
    ),
    ".claude/plans/b.plan.json": planFile([{ id: "X", title: "Dropped" }], "abandoned"),
    ".claude/plans/c.plan.json": "{ not json",
  });
  const { notices } = await startSession(scratch)
    .say("Go")
    .edit("a.js")
    .plan("# Transcript plan")
    .task("1", "Expire codes")
    .save();
  expect(stepsOf(scratch)).toMatchObject([
    {
      title: "F1.2 · Expire codes",
      fields: { doneWhen: { text: "`npm test` passes" }, openDecision: { text: "UTC or local?" } },
    },
    { title: "3 · Stack codes", fields: { openDecision: { text: "Decided: No. The question was: May they stack?" } } },
  ]);
  expect(sectionOf(scratch, "next-steps")).toContain("R-7");
  expect(sectionOf(scratch, "done")).toMatch(/F1\.1 · Store codes\n.*commit 4c6e16b/);
  expect(sectionOf(scratch, "next-steps") + sectionOf(scratch, "done")).not.toMatch(/Transcript plan|Dropped/);
  expect(notices).toContainEqual({ code: "failure", failure: expect.objectContaining({ code: "broken-plan" }) });
  expect(codesOf(await findingsOf(scratch))).not.toContain("plan-mismatch");
});

test("a plan item with no title, no id or a repeated id is a step like any other", async () => {
  const scratch = createProject();
  const items = [
    { id: "F1", pronto: "It builds" },
    { id: 7, title: null },
    { title: "Expire codes" },
    { desc: "Add a\ndate." },
    {},
    { id: "A", title: "Store codes" },
    { id: "A", title: "Stack codes" },
  ];
  scratch.write({ ".claude/plans/a.plan.json": planFile(items) });
  const session = startSession(scratch).say("Go").edit("a.js");
  await session.save();
  const titles = ["F1", "7", "Expire codes", "Add a date.", "item-5", "A · Store codes", "A · Stack codes"];
  expect(stepsOf(scratch).map(({ title }) => title)).toEqual(titles);
  expect(codesOf(await findingsOf(scratch))).toEqual(DRAFT_FINDINGS);

  rewrite(scratch, PRD, (text) => text.replace("### 1. F1", "### 1. F1 · Make it build"));
  await session.save();
  expect(stepsOf(scratch)).toHaveLength(titles.length);
  expect(codesOf(await findingsOf(scratch))).toEqual(DRAFT_FINDINGS);

  rewrite(scratch, PRD, (text) => text.replace("### 2. 7", "### 2. Something else"));
  expect((await findingsOf(scratch)).filter(({ code }) => code === "plan-mismatch")).toMatchObject([
    { item: { id: "7" }, part: "missing" },
  ]);
});

test.each([
  ["absent", () => undefined],
  ["equal", () => "2026-03-14T10:00:00.000Z"],
  ["running backwards", (row) => new Date(Date.UTC(2026, 2, 14) - row * 1000).toISOString()],
])("only work that follows the plan counts when the times are %s", async (_, timeOf) => {
  const session = startSession(createProject()).say("Go").edit("a.js", "b.js", "c.js").plan("# Plan").edit("d.js");
  const lastPlan = async () => {
    const rows = readFileSync(session.transcript, "utf8").trimEnd().split("\n");
    const retimed = rows.map((row, index) => `${JSON.stringify({ ...JSON.parse(row), timestamp: timeOf(index) })}\n`);
    writeFileSync(session.transcript, retimed.join(""));
    return (await session.extract()).prospective.last_plan;
  };
  expect(await lastPlan()).toMatchObject({ executed_after: { edits: 1 }, likely_executed: false });
  session.edit("e.js", "f.js");
  expect(await lastPlan()).toMatchObject({ executed_after: { edits: 3 }, likely_executed: true });
});

test("writing the handoff does not pass for carrying out the plan", async () => {
  const session = startSession(createProject()).say("Go").plan("# Plan").edit(PRD, PRD, PRD);
  expect((await session.extract()).prospective.last_plan.likely_executed).toBe(false);
});

test("the last plan is a step, whole, until three edits make it a record", async () => {
  const scratch = createProject();
  const session = startSession(scratch)
    .say("Go")
    .plan(`# Big plan\n${"Do a thing.\n".repeat(300)}The end.`)
    .edit("a.js", "b.js");
  expect((await session.save()).prospective.last_plan.likely_executed).toBe(false);
  expect(sectionOf(scratch, "next-steps")).toContain("The end.");

  expect((await session.edit("c.js").save()).prospective.last_plan.likely_executed).toBe(true);
  expect(stepsOf(scratch)).toEqual([]);
  expect(sectionOf(scratch, "done")).toMatch(/a guess[^]*The end\./);
});

test.each([
  ["/handoff", "QA the comments", "QA the comments"],
  ["/handoff", "save --module web QA it", "QA it"],
  ["/handoff:save", "before lunch", "before lunch"],
  ["/handoff", "resume the web one", undefined],
  ["/handoff", "", undefined],
])("after %s %s the goal is %s", async (command, args, goal) => {
  const scratch = createProject();
  await startSession(scratch).say("Go").edit("a.js").command(command, args).save();
  expect(parseHandoff(scratch.read(PRD)).header.goal).toBe(goal);
});

test("the goal may follow $handoff, which is how Codex calls a skill", () => {
  expect(goalFromCommand([item("c1", "/handoff Older"), item("c2", "$handoff QA the comments")])).toBe(
    "QA the comments",
  );
});

test("Save warns of unfiled quotes only where git would commit them", async () => {
  const noticesIn = async (scratch) => (await startSession(scratch).say("Private").edit("a.js").save()).notices;
  expect(await noticesIn(createProject())).toEqual([expect.objectContaining({ code: "quotes-in-git", count: 1 })]);
  expect(await noticesIn(createProject({ ".gitignore": ".claude/\n" }))).toEqual([]);
  expect(await noticesIn(createScratch())).toEqual([]);
});

import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fileAllAsSuggested } from "../../../src/features/edit/filing";
import { check } from "../../../src/features/gate/check";
import { loadHandoff } from "../../../src/features/gate/load-handoff";
import { describeFinding } from "../../../src/features/gate/wording";
import { savePrd as save } from "../../../src/features/save/save-prd";
import { HANDOFF_LIMIT_BYTES } from "../../../src/handoff/parse";
import { createPorts } from "../../../src/hosts/machine/ports";
import { applyEdits } from "../../../src/platform/text";
import { prd } from "../../support/prds";
import { addPrompt, addSample, SAMPLE_HANDOFF } from "../../support/sample";
import { createScratch } from "../../support/scratch";

function project() {
  const scratch = createScratch();
  const ports = createPorts({ variables: scratch.variables });
  const checked = async (name) => (await check(ports, { paths: [join(scratch.project, name)] })).files[0];
  return { scratch, ports, checked, codes: async (name) => (await checked(name)).findings.map(({ code }) => code) };
}

/** The sample session, saved, with every item filed and every placeholder filled in. */
async function green() {
  const made = project();
  const { scratch, ports } = made;
  const transcript = await addSample(scratch);
  await save(ports, { cwd: scratch.project, transcript, yes: true });
  const path = join(scratch.project, SAMPLE_HANDOFF);
  const { handoff, context, log } = await loadHandoff(ports, { path });
  writeFileSync(
    path,
    applyEdits(handoff.text, fileAllAsSuggested(handoff, context)).replace(/\{\{.*?\}\}/g, "Written by someone"),
  );
  return { ...made, transcript, path, log };
}

describe("a saved session", () => {
  test("passes once it is filed, and later words only put the LOG behind", async () => {
    const { codes, checked, transcript } = await green();
    expect(await codes(SAMPLE_HANDOFF)).toEqual([]);
    addPrompt(transcript, "One more thing");
    expect((await checked(SAMPLE_HANDOFF)).findings).toMatchObject([{ code: "log-behind", count: 1, column: 1 }]);
  });

  test("is told when its LOG was edited, and has unknown coverage when it is gone", async () => {
    const { codes, checked, log } = await green();
    appendFileSync(log.logPath, "A remark\n");
    expect(await codes(SAMPLE_HANDOFF)).toEqual(["log-edited"]);
    rmSync(log.logPath);
    expect(await checked(SAMPLE_HANDOFF)).toMatchObject({ findings: [], coverage: { known: false } });
  });

  test("stays gated when its Session line is deleted", async () => {
    const { checked, path } = await green();
    writeFileSync(path, readFileSync(path, "utf8").replace(/^Session: .*\n/m, ""));
    expect((await checked(SAMPLE_HANDOFF)).coverage.known).toBe(true);
  });

  test("names each broken file beside it, and is still gated by its LOG", async () => {
    const { scratch, checked, log } = await green();
    writeFileSync(log.manifestPath, "{");
    scratch.write({ ".claude/plans/a.plan.json": "[", ".claude/handoff.json": '{"language": 3}' });
    const { findings, coverage } = await checked(SAMPLE_HANDOFF);
    expect(findings.map(describeFinding)).toEqual(
      [/manifest-.*is broken/, /a\.plan\.json is broken/, /handoff\.json is not valid/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    );
    expect(coverage.known).toBe(true);
  });
});

test("open plan items are required and finished ones are not next steps, unless the plan was abandoned", async () => {
  const { scratch, codes } = project();
  const plan = (status, items) => JSON.stringify({ id: "p", title: "P", status, phases: [{ items }] });
  scratch.write({
    ".claude/HANDOFF.md": prd(),
    ".claude/plans/a.plan.json": plan("done", [
      { id: "A1", title: "Reject expired coupons", status: "done" },
      { id: "A2", title: "Open" },
    ]),
    ".claude/plans/b.plan.json": plan("abandoned", [{ id: "B1", title: "Dropped" }]),
  });
  expect(await codes(".claude/HANDOFF.md")).toEqual(["plan-mismatch", "step-already-done"]);
});

test("a path is stale only if it existed when the handoff was written", async () => {
  const { scratch, checked } = project();
  scratch.commit({
    "docs/HANDOFF.md":
      "See `src/gone.ts`, deep.ts, `./beside.md`, `src/kept.ts`, `src/new.ts`, twin.ts and ../../outside.ts.",
    ...Object.fromEntries(
      ["src/gone.ts", "src/a/deep.ts", "docs/beside.md", "src/kept.ts", "a/twin.ts", "b/twin.ts"].map((name) => [
        name,
        name,
      ]),
    ),
  });
  expect((await checked("docs/HANDOFF.md")).findings).toEqual([]);
  scratch.git(["rm", "-q", "src/gone.ts", "src/a/deep.ts", "docs/beside.md", "a/twin.ts"]);
  scratch.commit({});
  expect((await checked("docs/HANDOFF.md")).findings.map(({ path }) => path)).toEqual([
    "src/gone.ts",
    "deep.ts",
    "./beside.md",
  ]);
});

test("a checkpoint is loaded with its todolist, its committed text and the banned words", async () => {
  const { scratch, ports } = project();
  const committed = "## last_session_id\n- session_id: 2026-03-14-a\n## decisions\n## next_steps\n## open_threads\n";
  scratch.commit({
    "HANDOFF.md": committed,
    "todolist.md": "- [ ] One",
    ".claude/handoff.json": '{"bridge":{"bannedWords":["hack"]}}',
  });
  const { context } = await loadHandoff(ports, {
    path: join(scratch.project, "HANDOFF.md"),
    text: `${committed}- New`,
  });
  expect(context).toMatchObject({ previousText: committed, todolist: "- [ ] One", bannedWords: ["hack"] });
});

test.each(
  [
    ["not-found", undefined],
    ["not-text", Buffer.alloc(64)],
    ["too-large", "x".repeat(HANDOFF_LIMIT_BYTES + 1)],
    ["too-many-parts", "- a\n".repeat(2 ** 18)],
    ["too-deep", "> ".repeat(5000)],
  ].map(([code, content]) => ({ code, content })),
)("a file can be refused as $code", async ({ code, content }) => {
  const { scratch, checked } = project();
  if (content) scratch.write({ "HANDOFF.md": content });
  await expect(checked("HANDOFF.md")).rejects.toMatchObject({ failure: { code } });
});

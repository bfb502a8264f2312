import fc from "fast-check";
import { expect, test } from "vitest";
import { composeBriefing } from "../../../src/features/resume/briefing";
import { resume } from "../../../src/features/resume/resume";
import { createProject, findingsOf, portsOn, PRD, sectionOf, startSession } from "../../support/saving";

function hunt(scratch) {
  return startSession(scratch)
    .say("Find out why the nightly import hangs")
    .edit("src/stock.js")
    .run("git commit -am 'Retry the lock'", "[main 1a2b3c4] Retry the lock")
    .run("git reset --hard HEAD~1", "HEAD is now at 9999999 Start")
    .run("just verify", "Error: lock wait timeout on stock_levels", { failed: true })
    .reply(
      "The hang comes from `reserveStock` taking the two locks in the opposite order. Shall I make both take the stock lock first?",
    )
    .say("yes please")
    .reject("src/refund.js", "leave the refunds alone for now")
    .run("cat > src/locks.js <<'EOF'\nx\nEOF", "")
    .run('gh issue create --title "Lock order"', "https://example.com/shop/issues/417")
    .task("1", "Order the locks", "Stock first, then the ledger")
    .summary("Summary:\n1. Intent:\n   Find the hang.\n4. Errors and fixes:\n   - A longer timeout did not help.")
    .reply("Both paths now take the stock lock first.")
    .say("thanks")
    .run("npm run migrate");
}

const briefingOf = (scratch, input = {}) => resume(portsOn(scratch), { cwd: scratch.project, ...input });

test("a save reports the session's work", async () => {
  const { work } = await hunt(createProject()).save();
  expect(work).toMatchObject({
    checks: [
      { command: "just verify", outcome: "failed", edits_since: 1, error: "Error: lock wait timeout on stock_levels" },
    ],
    commits: [{ id: "1a2b3c4", subject: "Retry the lock", state: "undone" }],
    files: [
      { path: "src/locks.js", edited: true },
      { path: "src/stock.js", edited: true },
    ],
    made: [{ ref: "https://example.com/shop/issues/417", title: "Lock order" }],
    unfinished_call: { target: "npm run migrate" },
    waiting: null,
  });
});

test.each(["en", "pt", "zh"])(
  "the draft in %s tells where the work stands, and lacks only what a person must add",
  async (language) => {
    const scratch = createProject();
    await hunt(scratch).save({ language });
    expect(sectionOf(scratch, "summary")).toContain("npm run migrate");
    expect(sectionOf(scratch, "done")).toMatch(/just verify[^]*lock wait timeout[^]*issues\/417/);
    expect(sectionOf(scratch, "ruled-out")).toMatch(
      /1a2b3c4[^]*git reset --hard[^]*refund\.js[^]*leave the refunds alone/,
    );
    expect(sectionOf(scratch, "next-steps")).toMatch(/Stock first, then the ledger[^]*just verify[^]*npm run migrate/);
    expect(sectionOf(scratch, "findings")).toMatch(/A longer timeout did not help[^]*reserveStock/);
    expect(sectionOf(scratch, "unfiled")).toMatch(/yes please[^]*Shall I make both take the stock lock first\?/);
    expect(sectionOf(scratch, "waived")).toMatch(/^- \[d3\] .*thanks/);
    expect(scratch.read(PRD).replace(/^Project: .*/m, "")).not.toContain(scratch.project);
    const codes = new Set((await findingsOf(scratch)).map(({ code }) => code));
    expect(
      [...codes].filter((code) => !/^(?:placeholder|unreferenced-id|step-field-missing|stale-path)$/.test(code)),
    ).toEqual([]);
  },
);

test("a question that the session ends on is waiting", async () => {
  const scratch = createProject();
  const { work } = await startSession(scratch)
    .say("Round the total")
    .edit("a.js")
    .reply("Done. Should refunds round too?")
    .save();
  expect(work.waiting.question).toContain("Should refunds round too?");
  expect((await briefingOf(scratch)).briefing).toContain("Should refunds round too?");
});

test("the repository shows which commits are gone, and gives the id of a quiet one", async () => {
  const scratch = createProject();
  const commit = (subject) => {
    scratch.git(["commit", "-q", "--allow-empty", "-m", subject]);
    return scratch.git(["rev-parse", "--short=7", "HEAD"]).trim();
  };
  const [kept, gone] = [commit("Keep this"), commit("Drop this")];
  scratch.git(["reset", "-q", "--hard", "HEAD~1"]);
  const session = startSession(scratch).say("Try both").edit("a.js");
  const { work } = await session
    .run("git commit -qm 'Keep this'", "")
    .run("git commit -m x", `[main ${gone}] Drop this`)
    .save();
  expect(work.commits).toMatchObject([
    { id: kept, state: "made" },
    { id: gone, state: "undone" },
  ]);
});

test("a paste of 10 MB leaves the words around it in a briefing that keeps its budget", async () => {
  const scratch = createProject();
  const paste = "2026-01-01 12:00:00 INFO request /cart took 12ms\n".repeat(210_000);
  await startSession(scratch).say(`Look at this log:\n${paste}Never restart the importer.`).edit("a.js").save();
  const { briefing } = await briefingOf(scratch);
  expect(briefing.length).toBeLessThan(5000);
  expect(briefing).toMatch(/Look at this log:[^]*Never restart the importer\./);
});

test("any budget holds, rules and the latest statements win, and what is left out is named", async () => {
  const scratch = createProject();
  const session = hunt(scratch);
  for (let turn = 0; turn < 150; turn++)
    session
      .say(
        turn === 40
          ? "Never deploy on a Friday, whatever happens"
          : `Have a look at aisle ${turn} ${"and its shelves ".repeat(12)}`,
      )
      .reply("It is in order.");
  await session.save();
  const report = await briefingOf(scratch);
  expect(report.briefing.length).toBeLessThanOrEqual(16_000);
  expect(report.briefing).toMatch(/Never deploy on a Friday[^]*aisle 149 [^]*left out \(\d+\): d\d+/);
  expect((await briefingOf(scratch, { budget: 0 })).briefing).not.toContain("Statements of the user left out");
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40_000 }), (budget) => {
      expect(composeBriefing({ ...report, budget }).length).toBeLessThanOrEqual(budget);
    }),
    { numRuns: 40 },
  );
});

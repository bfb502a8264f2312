// The rules that judge what a handoff says, and not only its form.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { quickFixes } from "../../../src/features/edit/quick-fixes";
import { runGate } from "../../../src/features/gate/gate";
import { loadHandoff } from "../../../src/features/gate/load-handoff";
import { describeFinding } from "../../../src/features/gate/wording";
import { resume } from "../../../src/features/resume/resume";
import { parseHandoff } from "../../../src/handoff/parse";
import { applyEdits } from "../../../src/platform/text";
import { codes, gate, item, prd } from "../../support/prds";
import { createProject, findingsOf, portsOn, PRD, startSession, writeUnder } from "../../support/saving";

const fixed = (text, code, context = {}, index = 0) => {
  const finding = gate(text, context).findings.find((one) => one.code === code);
  return applyEdits(text, quickFixes(parseHandoff(text), finding, context)[index].edits);
};

describe("citation-weak", () => {
  const items = [
    item("d1", "Keep the prices in cents and never use floats"),
    item("x1", "Done. Amounts are now integers throughout the cart, and the totals are exact."),
    item("d2", "Can we have the receipts mailed at night"),
    item("x2", "The queue is flushed by a timer, so let me move that."),
    item("x3", "It is in place now, as you wanted."),
    item("d3", "The importer should skip the empty rows"),
    item("d4", "Rename the stock table when you can"),
  ];
  const isWeak = (decisions) => codes(prd({ decisions }), { items }).includes("citation-weak");

  test.each([
    "We talked about a number of things here and went through them together [d1-d4].",
    "The user likes the colour of the sky [d1].",
  ])("warns of %j", (decisions) => expect(isWeak(decisions)).toBe(true));

  test.each([
    "Pricing avoids floating point [d1].",
    "Money is an integer [d1].",
    "A timer flushes the queue [d2].",
    "Smaller asks were about mail, imports and a name [d2-d4].",
    "O dinheiro fica em centavos, para que não haja erro [d1].",
    "金额一律以分为单位 [d1]",
  ])("is silent on %j", (decisions) => expect(isWeak(decisions)).toBe(false));

  test("offers to quote the items", () => {
    expect(fixed(prd({ decisions: "It is what it is [d1]." }), "citation-weak", { items })).toContain(
      "[d1] “Keep the prices in cents",
    );
  });
});

describe("claim-unsupported", () => {
  async function doubtsOf(claim, heading = "What Was Done") {
    const scratch = createProject();
    scratch.write({ "src/cart.js": "changed\n" });
    const session = startSession(scratch).say("Round the total").edit("src/cart.js").run("npm run lint", "");
    session.run("git commit -m x", "[main 1a2b3c4] Round").run("git reset HEAD~1", "");
    await session.run("npm test", "Error: off by one\n1 failed", { failed: true }).save();
    writeUnder(scratch, heading, claim);
    return {
      scratch,
      messages: (await findingsOf(scratch)).filter(({ code }) => code === "claim-unsupported").map(describeFinding),
    };
  }

  test.each([
    ["All tests pass.", /npm test.*off by one/],
    ["Rounding is in, and the test suite\nis green.", /npm test/],
    ["Todos os testes passam.", /npm test/],
    ["所有测试都已通过。", /npm test/],
    ["Rounding is in commit 1a2b3c4.", /1a2b3c4 was undone/],
    ["Committed as 9f8e7d6.", /no 9f8e7d6/],
    ["Everything is committed.", /made no commit/],
    ["Created `src/rounding.js` for it.", /no src\/rounding\.js/],
  ])("gives the evidence against %j", async (claim, evidence) => {
    const { scratch, messages } = await doubtsOf(claim);
    expect(messages).toEqual([expect.stringMatching(evidence)]);
    expect((await resume(portsOn(scratch), { cwd: scratch.project })).briefing).toContain(messages[0]);
  });

  test.each([
    ["Lint passes, and the tests do not pass yet. Lint passes. This is done when all tests pass. Wrote `src/cart.js`."],
    ["The agent said “all tests pass”. Commit 1a2b3c4 was reset. Nothing is committed, or not yet."],
    ["All tests pass.", "Standing Rules"],
  ])("is silent on %j", async (...given) => {
    expect((await doubtsOf(...given)).messages).toEqual([]);
  });
});

test.each([
  prd({ steps: "<!-- later -->" }),
  prd().replace("Coupons work, apart from expiry.", ""),
  prd().replace("Reject expired coupons", ""),
])("an empty section or title is a warning, and its fix leaves a place to write (%#)", (text) => {
  expect(codes(text)).toEqual(["section-empty"]);
  expect(codes(fixed(text, "section-empty"))).toContain("placeholder");
  expect(codes(fixed(text, "section-empty"))).not.toContain("section-empty");
});

test("a value can be marked as not a secret, and no other with it", () => {
  const text = fixed(prd({ decisions: "Use `DB_PASSWORD=marmalade7` locally." }), "secret", {}, 1);
  expect(codes(text)).toEqual([]);
  expect(codes(text.replace("locally", "and API_TOKEN=x7Kq92vBzz1"))).toEqual(["secret"]);
});

test.each(["", "# Notes\n\nAll done.\n"])(
  "a saved PRD that became %j is an error, and can be had back",
  async (text) => {
    const scratch = createProject();
    const { log_path: log } = await startSession(scratch).say("Never use floats here").edit("a.js").save();
    const [saved, path] = [scratch.read(PRD), join(scratch.project, PRD)];
    scratch.write({ [PRD]: text });
    const { handoff, context } = await loadHandoff(portsOn(scratch), { path });
    const [finding] = runGate(handoff, context).findings;
    expect(finding).toMatchObject({ code: "handoff-replaced", severity: "error" });
    const restored = applyEdits(text, quickFixes(handoff, finding, context)[0].edits);
    expect([restored.startsWith(saved), restored.includes(text)]).toEqual([true, true]);
    const { briefing } = await resume(portsOn(scratch), { cwd: scratch.project });
    expect(briefing).toContain(log.slice(scratch.project.length + 1));
    expect(briefing).toContain("Never use floats here");
  },
);

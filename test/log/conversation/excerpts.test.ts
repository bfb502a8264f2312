import fc from "fast-check";
import { expect, test } from "vitest";
import { says } from "../../../src/features/gate/verbatim";
import { gistOfMessage, intentionOf } from "../../../src/log/conversation/conclusions";
import { foldPastes, keepEnds } from "../../../src/log/conversation/pastes";
import { summaryParts } from "../../../src/log/conversation/summaries";
import { item } from "../../support/prds";

const trace = Array.from({ length: 200 }, (_, line) => `    at reserve (src/stock.js:${line}:7)`).join("\n");

test("a gist keeps the answer and its cause before the rest", () => {
  const message = [
    "Good question!",
    "The import hangs on a lock.",
    "I looked through a number of files, and read the configuration of each service on the way there.",
    "Some more words stand here, and they add little to what was said above or below them.",
    "It happens because `reserveStock` takes the locks in the other order.",
  ].join("\n\n");
  expect(gistOfMessage(message, 120)).toBe(
    "The import hangs on a lock. … It happens because `reserveStock` takes the locks in the other order.",
  );
});

test("a gist fits its limit and changes no word", () => {
  const piece = fc.constantFrom(
    ..."lock|Stock hangs.|`a.b`|**Cause:**|\n|\n\n|- |1. |## |```|为什么？|It fails because|😀".split("|"),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60 }), fc.integer({ min: 20, max: 400 }), (pieces, limit) => {
      const message = pieces.join(" ");
      const gist = gistOfMessage(message, limit);
      expect(gist.length).toBeLessThanOrEqual(limit);
      expect(says(item("x1", message), gist)).toBe(true);
    }),
  );
});

test.each([
  ["The locks are ordered. Now I'll add a test for the refund path.", "Now I'll add a test for the refund path."],
  ["Done.\n\nNext steps:\n- Add the index\n- Rerun the import", "Next steps: - Add the index - Rerun the import"],
  ["顺序已调整。\n\n接下来我会补测试。", "接下来我会补测试。"],
  ["Let me look.\n\nThe locks are ordered.", undefined],
  ["All done. Let me know if you want more.", undefined],
])("after %j the agent means to do %j", (message, intention) => expect(intentionOf(message, 200)).toBe(intention));

test.each([
  ["bare", trace],
  ["fenced", `\`\`\`\n${trace}\n\`\`\``],
  ["of ten megabytes", trace.repeat(1300)],
])("a paste, %s, folds to the words around it and its first lines", (_, paste) => {
  const folded = foldPastes(`It fails like this:\n${paste}\nFix it, but never touch the schema`);
  expect(folded).toMatch(/^It fails like this:\n[^]*stock\.js:0:7[^]*…[^]*\nFix it, but never touch the schema$/);
  expect(folded.length).toBeLessThan(800);
});

test("a remark between two pastes stays, and so does a long message that was typed", () => {
  expect(foldPastes(`${trace}\nand this one only on Fridays\n${trace}`)).toContain("\nand this one only on Fridays\n");
  const typed = "- Keep the old importer working until the new one has run for a week.\n".repeat(40);
  expect(foldPastes(typed)).toBe(typed);
});

test("the two ends of a text fit the limit and are well formed", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 600 }), fc.integer({ min: 2, max: 500 }), (text, limit) => {
      const kept = keepEnds(text, limit);
      expect(kept.length).toBeLessThanOrEqual(limit);
      expect(kept.isWellFormed()).toBe(true);
    }),
  );
});

test.each([
  "Summary:\n1. Primary Request and Intent:\n   Stop the hang.\n\n4. Errors and fixes:\n   - Retrying hid it.\n\n7. Pending Tasks:\n   - Add the index.\n\nGo on without asking.",
  "## Goal\nStop the hang.\n## Dead ends\n- Retrying hid it.\n## Next steps\n- Add the index.",
  "<overall_goal>Stop the hang.</overall_goal>\n<key_knowledge>\n- Retrying hid it.\n</key_knowledge>\n<task_state>\n- Add the index.\n</task_state>",
])("the parts of a compaction summary are found in %j", (summary) => {
  expect(summaryParts(summary)).toEqual({
    goal: "Stop the hang.",
    errors: "- Retrying hid it.",
    pending: "- Add the index.",
  });
});

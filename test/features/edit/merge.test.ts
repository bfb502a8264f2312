import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeTexts } from "../../../src/features/edit/merge/merge";
import { quickFixes } from "../../../src/features/edit/quick-fixes";
import { parseHandoff } from "../../../src/handoff/parse";
import { applyEdits } from "../../../src/platform/text";
import { codes, gate, prd, step } from "../../support/prds";

const [FIRST, SECOND] = [step(1), step(2, "Ship it").replace("Old coupons still work.", "Nobody has it.")];
const base = prd({ steps: `${FIRST}\n\n${SECOND}`, more: "## Findings\n\nNothing." });

test("two changes to one field are both kept whole, and the gate is red until one is chosen", () => {
  const [mine, theirs] = ["Customers keep using old coupons", "Finance reported losses"].map((words) =>
    base.replace("Old coupons still work.", words),
  );
  const merged = mergeTexts({ base, mine, theirs });
  const [finding] = gate(merged).findings;
  expect(finding).toMatchObject({ code: "conflict-marker", severity: "error" });
  const chosen = quickFixes(parseHandoff(merged), finding, {}).map(({ edits }) => applyEdits(merged, edits));
  expect(chosen.slice(0, 2)).toEqual([mine, theirs]);
});

test("words added to a step that the other side deleted stay in that step", () => {
  const merged = mergeTexts({
    base,
    mine: base.replace("Nobody has it.", "Nobody has it yet."),
    theirs: base.replace(`\n\n${SECOND}`, ""),
  });
  expect(merged).toMatch(
    /<<<<<<< mine\n### 2\. Ship it[^]*Nobody has it yet\.[^]*=======\n>>>>>>> theirs\n\n## Findings\n/,
  );
});

test("an edited title follows its step when the other side swaps the steps", () => {
  const swapped = prd({
    steps: `${SECOND.replace("2.", "1.")}\n\n${FIRST.replace("1.", "2.")}`,
    more: "## Findings\n\nNothing.",
  });
  const merged = mergeTexts({ base, mine: base.replace("Ship it", "Ship it today"), theirs: swapped });
  expect(merged.indexOf("Ship it today")).toBeLessThan(merged.indexOf("Nobody has it."));
  expect(merged.indexOf("Nobody has it.")).toBeLessThan(merged.indexOf("Reject expired coupons"));
});

test("changes to different blocks need no choice", () => {
  const merged = mergeTexts({
    base,
    mine: base.replace("Nothing.", "Mine."),
    theirs: base.replace("Nobody has it.", "Theirs."),
  });
  expect([merged, codes(merged)]).toEqual([base.replace("Nothing.", "Mine.").replace("Nobody has it.", "Theirs."), []]);
});

test("any two edits merge with every changed line of both sides whole", () => {
  const edit = fc.tuple(fc.constantFrom("append", "insert", "heading", "delete", "move"), fc.nat(), fc.nat());
  const apply = (edits, name) => {
    const lines = base.split("\n");
    for (const [number, [kind, place, other]] of edits.entries()) {
      const at = place % lines.length;
      if (kind === "append") lines[at] += ` ${name}${number}`;
      else if (kind === "insert" || kind === "heading")
        lines.splice(at, 0, `${kind === "heading" ? "## " : ""}${name}${number}`);
      else if (kind === "delete") lines.splice(at, 1 + (other % 6));
      else lines.splice(other % lines.length, 0, ...lines.splice(at, 3));
    }
    return lines.join("\n");
  };
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 4 }), fc.array(edit, { maxLength: 4 }), (ours, others) => {
      const [mine, theirs] = [apply(ours, "mine"), apply(others, "theirs")];
      const merged = mergeTexts({ base, mine, theirs }).split("\n");
      const written = `${mine}\n${theirs}`.split("\n");
      expect(merged).toEqual(expect.arrayContaining(written.filter((line) => /(?:mine|theirs)\d/.test(line))));
      expect(written).toEqual(expect.arrayContaining(merged.filter((line) => line && !/^[<=>]{7}/.test(line))));
    }),
    { numRuns: 1000 },
  );
});

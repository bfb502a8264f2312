import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { quickFixes } from "../../../src/features/edit/quick-fixes";
import {
  addMissingFields,
  setStepField,
  setStepTitle,
  stepFieldText,
  toggleTrivial,
} from "../../../src/handoff/edits/step-fields";
import { addStep, moveStep, removeStep } from "../../../src/handoff/edits/step-list";
import { STEP_FIELDS } from "../../../src/handoff/handoff";
import { parseHandoff } from "../../../src/handoff/parse";
import { writeStep } from "../../../src/handoff/prd/write-step";
import { applyEdits } from "../../../src/platform/text";
import { codes, edited, gate, hostileText, prd, step } from "../../support/prds";

const listing = (...titles) =>
  prd({ steps: titles.map((title, index) => step(index + 1, title)).join("\n\n"), more: "## Extra Context\nx" });
const blank = prd({ steps: writeStep(1, { title: "Ship" }, "en") });

describe("fields", () => {
  test("one typed letter is one inserted letter", () => {
    expect(setStepField(parseHandoff(prd()), 0, "openDecision", "nonex")).toMatchObject([{ text: "x" }]);
  });

  test("an absent field is added in its place", () => {
    const text = prd();
    expect(edited(text.replace(/- \*\*Problem.*\n/, ""), setStepField, 0, "problem", "Old coupons still work.")).toBe(
      text,
    );
    expect(
      edited(text.replace(/- \*\*Action.*\n/, ""), setStepField, 0, "action", "Compare the dates in `applyCoupon`."),
    ).toBe(text);
  });

  test("a value of many lines is read back as it was set, and the other fields stay", () => {
    const line = fc.constantFrom(
      "words",
      "",
      "- item",
      "2. item",
      "  indented",
      "## Heading",
      "Problem: no",
      "- **Action:** no",
      "```\ncode\n```",
      "> quote",
    );
    const values = fc.array(line, { maxLength: 5 }).map((lines) => lines.join("\n").trim());
    fc.assert(
      fc.property(
        fc.constantFrom(...STEP_FIELDS),
        values,
        values,
        fc.constantFrom("\n", "\r\n"),
        (field, first, second, lineEnd) => {
          const before = parseHandoff(listing("A", "B").replaceAll("\n", lineEnd));
          const after = parseHandoff(
            edited(edited(before.text, setStepField, 0, field, first), setStepField, 0, field, second),
          );
          for (const other of STEP_FIELDS) {
            expect(stepFieldText(after, after.steps[0], other)).toBe(
              other === field ? second : stepFieldText(before, before.steps[0], other),
            );
          }
          expect(after.steps).toHaveLength(2);
        },
      ),
      { numRuns: 500 },
    );
  });

  test("missing fields are added as placeholders", () => {
    expect(edited(prd({ steps: "### 1. Ship" }), addMissingFields, 0)).toBe(blank);
    expect(edited(prd({ steps: "### 1. Ship\n- **Problem:**" }), addMissingFields, 0)).toBe(blank);
  });

  test("a trivial step drops its placeholders and gets them back, and never loses a written field", () => {
    const trivial = edited(blank, toggleTrivial, 0);
    expect(trivial).toBe(prd({ steps: "### 1. Ship (trivial)" }));
    expect(edited(trivial, toggleTrivial, 0)).toBe(blank);
    expect(edited(edited(prd(), toggleTrivial, 0), toggleTrivial, 0)).toBe(prd());
  });

  test("a title can be emptied and typed again", () => {
    const text = prd({ steps: "### 1. Ship (trivial)" });
    expect(parseHandoff(edited(edited(text, setStepTitle, 0, ""), setStepTitle, 0, "Go")).steps).toMatchObject([
      { title: "Go", trivial: true },
    ]);
    expect(edited(edited(prd(), setStepTitle, 0, ""), setStepTitle, 0, "Reject expired coupons")).toBe(prd());
  });
});

describe("the list of steps", () => {
  test("moving and removing keep the numbers in order", () => {
    expect(edited(listing("A", "B", "C"), moveStep, 0, 2)).toBe(listing("B", "C", "A"));
    expect(edited(listing("A", "B", "C"), removeStep, 0)).toBe(listing("B", "C"));
    expect(edited(listing("A", "B", "C"), removeStep, 2)).toBe(listing("A", "B"));
    expect(moveStep(parseHandoff(listing("A")), 0, 1)).toEqual([]);
  });

  test.each([prd(), prd({ steps: "1. Ship (trivial)" }), prd({ steps: "{{steps}}" }), "# Session Handoff — PRD"])(
    "a new step is the last, with five fields (%#)",
    (text) => {
      const { steps } = parseHandoff(edited(text, addStep));
      expect(steps).toHaveLength(parseHandoff(text).steps.length + 1);
      expect(Object.keys(steps.at(-1).fields)).toEqual(STEP_FIELDS);
    },
  );
});

describe("quick fixes", () => {
  /** Applies the first fix of the first finding with that code, until none is left. */
  function mend(text, code, context = {}) {
    for (let round = 0; round < 4; round++) {
      const finding = gate(text, context).findings.find((candidate) => candidate.code === code);
      if (finding) text = applyEdits(text, quickFixes(parseHandoff(text), finding, context)[0].edits);
    }
    return text;
  }

  test("a plan item of any wording is added or restored so that it matches", () => {
    fc.assert(
      fc.property(
        hostileText,
        hostileText,
        hostileText,
        fc.constantFrom("P1 · Renamed", "Other"),
        (title, doneWhen, openDecision, present) => {
          const context = {
            planItems: [{ id: "P1", title, stepTitle: `P1 · ${title}`, done: false, doneWhen, openDecision }],
          };
          expect(codes(mend(prd({ steps: step(1, present) }), "plan-mismatch", context), context)).not.toContain(
            "plan-mismatch",
          );
        },
      ),
      { numRuns: 500 },
    );
  });

  test("a secret is redacted", () => {
    expect(mend(`key ghp_${"aB3dE5".repeat(6)}.`, "secret")).toMatch(/^key \[REDACTED:[\w-]+\]\.$/);
  });

  test("missing sections are added in order", () => {
    const text = mend("# Session Handoff — PRD\n\n## In Progress\nx\n", "section-missing");
    expect(parseHandoff(text).sections.flatMap(({ roles }) => roles)).toEqual(["summary", "in-progress", "next-steps"]);
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SEVERITIES } from "../../../src/features/gate/finding";
import { describeCoverage, describeFinding } from "../../../src/features/gate/wording";
import { codes, gate, prd, step } from "../../support/prds";
import { REPOSITORY } from "../../support/scratch";

const withAction = (action) => prd({ steps: step().replace(/(?<=Action:\*\*).*/, ` ${action}`) });

describe("steps", () => {
  test.each(["", "{{what to do}}", "TBD", "...", "-", "<!-- later -->", "{{x}}."])(
    "“%s” does not fill a field",
    (action) => {
      const { findings, coverage } = gate(withAction(action));
      expect(findings[0]).toMatchObject({ code: "step-field-missing", fields: ["action"] });
      expect(describeCoverage(coverage)).toContain("1 step incomplete");
    },
  );

  test("an empty field is not filled by the bullet after it", () => {
    expect(codes(prd({ steps: step().replace(" none", "\n- **Requirement:** R1") }))).toEqual(["step-field-missing"]);
  });

  test("a dash says that no decision is open", () => {
    expect(codes(prd({ steps: step().replace("none", "—") }))).toEqual([]);
  });

  test.each([
    "see docs/plan.md",
    "See `docs/plan.md`, section 3.",
    "Follow [the plan](plan.md)",
    "as described above",
    "[d1]",
    "ver o plano",
    "详见 docs/plan.md",
    "https://example.com/1",
  ])("%s only points elsewhere", (action) => {
    expect(codes(withAction(action))).toEqual(["step-pointer"]);
  });

  test.each([
    "Add the index, see docs/plan.md",
    "Delete `docs/plan.md`",
    "`./deploy.sh`",
    "Read the header before the body",
    "删除 docs/plan.md",
  ])("%s says what to do", (action) => {
    expect(codes(withAction(action))).toEqual([]);
  });

  test("a finished task or plan item is no next step", () => {
    const done = { id: "P1", title: "Reject expired coupons", done: true };
    expect(codes(prd(), { finishedTasks: ["reject expired coupons."] })).toEqual(["step-already-done"]);
    expect(codes(prd({ steps: step(1, "P1 · Reject expired coupons") }), { planItems: [done] })).toEqual([
      "step-already-done",
    ]);
    expect(codes(prd(), { finishedTasks: ["Reject coupons"] })).toEqual([]);
  });
});

describe("plans", () => {
  const open = {
    id: "P1",
    title: "Reject expired coupons",
    done: false,
    doneWhen: "coupon tests pass",
    openDecision: "",
  };
  const parts = (title, change = {}) =>
    gate(prd({ steps: step(1, title) }), { planItems: [{ ...open, ...change }] }).findings.map(({ part }) => part);

  test.each([
    "P1 · Reject expired coupons",
    "`P1` — Reject **expired** coupons (blocked)",
    "Reject expired coupons [P1]",
  ])("%s keeps the plan's words", (title) => {
    expect(parts(title)).toEqual([]);
  });

  test.each([
    "P1 · Refuse old coupons",
    "P1 · Reject expired coupons and gift cards",
    "Reject expired coupons",
    "P12 · Reject expired coupons",
  ])("%s is renamed", (title) => {
    expect(parts(title)).toEqual(["title"]);
  });

  test("a missing item and reworded fields are each reported", () => {
    expect(parts("Something else")).toEqual(["missing"]);
    expect(parts("Something else", { id: "1" })).toEqual(["missing"]);
    expect(parts("P1 · Reject expired coupons", { doneWhen: "All tests pass", openDecision: "Which zone?" })).toEqual([
      "doneWhen",
      "openDecision",
    ]);
  });
});

test("a placeholder is an error outside code and quotations only", () => {
  expect(codes(prd({ decisions: "Use {{name}}" }))).toEqual(["placeholder"]);
  expect(codes(prd({ decisions: '`{{a}}` "{{b}}" {c} <d> <!-- {{e}} -->\n\n> {{f}}\n\n```\n{{g}}\n```' }))).toEqual([]);
});

test("a PRD without Summary or Next Steps is warned about each", () => {
  expect(gate("# Session Handoff — PRD\n").findings.map(({ section }) => section)).toEqual(["summary", "next-steps"]);
});

test("a home path is a hint, unless the user said it", () => {
  expect(codes(prd({ decisions: "Notes are in `~/notes`, as in “look in ~/notes first”. About ~5 ms." }))).toEqual([
    "home-path",
  ]);
});

test("a secret is an error in any format, and no message repeats it", () => {
  const key = `ghp_${"aB3dE5".repeat(6)}`;
  expect(codes(`Notes\n\n\`\`\`\n${key}\n\`\`\``)).toEqual(["secret"]);
  const { findings } = gate(prd({ steps: `### 1. Rotate ${key}` }));
  expect(findings).toHaveLength(2);
  expect(findings.map(describeFinding).join()).not.toContain("aB3dE5");
});

test("findings about the LOG are on its header line", () => {
  const text = prd();
  const { findings } = gate(text, { logEdited: true, newerDirections: 2 });
  expect(findings.map(({ severity, span }) => [severity, text.slice(span.start, span.start + 4)])).toEqual([
    ["warning", "LOG:"],
    ["info", "LOG:"],
  ]);
});

test.each(Object.entries(SEVERITIES))("the manual has an entry for %s that gives its level", (code, severity) => {
  const manual = readFileSync(join(REPOSITORY, "docs", "rules.md"), "utf8");
  expect(manual.toLowerCase()).toContain(`\n### ${code}\n\n${severity}`);
});

describe("template syntax", () => {
  test.each([
    "${{ secrets.NPM_TOKEN }}",
    "${{ github.ref == 'main' && 'a b' }}",
    "{{ .Values.image.tag }}",
    "{{- end }}",
    "{{user.name}}",
    "{{ total | round }}",
    "{{ url_for('cart') }}",
    "{{ count }}",
    "{{#if paid}} and {{/if}}",
    "{{{body}}}",
    "style={{ color: red }}",
  ])("%s is no placeholder, and fills a field", (syntax) => {
    expect(codes(prd({ decisions: `The file has ${syntax} in it.` }))).toEqual([]);
    expect(codes(prd({ steps: step().replace("Old coupons still work.", () => syntax) }))).toEqual([]);
  });

  test.each([
    "{{title}}",
    "{{ TODO }}",
    "{{ say what was done }}",
    "{{…}}",
    "{{...}}",
    "{{e.g. a path}}",
    "{{yes | no, and why}}",
  ])("%s is a placeholder", (braces) => expect(codes(prd({ decisions: `It is ${braces}.` }))).toEqual(["placeholder"]));
});

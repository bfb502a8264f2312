import fc from "fast-check";
import { expect, test } from "vitest";
import { removeStep } from "../../../src/handoff/edits/step-list";
import { tidy, typedText, typeInto } from "../../../src/handoff/edits/step-typing";
import { convertToPrd } from "../../../src/handoff/freeform/convert";
import { STEP_FIELDS } from "../../../src/handoff/handoff";
import { parseHandoff } from "../../../src/handoff/parse";
import { oneLine } from "../../../src/platform/text";
import { edited, prd, step } from "../../support/prds";

const PARTS = ["title", ...STEP_FIELDS];
const HEADED = prd({ steps: `${step(1)}\n\n${step(2, "Ship")}`, more: "## Findings\n\nNothing." });
const LISTED = prd({ steps: "1. Round it\n   - **Action:** Use cents.\n2. Ship\n   - **Action:** Tag it." });

function typeKeys(text, part, keys) {
  const typed = Array.from(keys);
  return ["", ...typed].reduce((now, _, count) => edited(now, typeInto, 0, part, typed.slice(0, count).join("")), text);
}

function expectTyped(text, part, keys) {
  const [before, after] = [text, typeKeys(text, part, keys)].map((one) => parseHandoff(one));
  const others = (handoff) =>
    [0, 1].flatMap((index) => PARTS.map((name) => (index === 0 && name === part) || typedText(handoff, index, name)));
  expect(tidy(typedText(after, 0, part))).toBe(part === "title" ? oneLine(keys) : tidy(keys));
  expect(others(after)).toEqual(others(before));
  expect([after.sections.length, after.steps.map(({ done, trivial }) => done || trivial)]).toEqual([
    before.sections.length,
    [false, false],
  ]);
  return after.text;
}

test.each([
  ["action", "Run it with\n--dry-run"],
  ["action", "a\n---\nb"],
  ["action", "| a | b |\n|---|---|\n| 1 | 2 |"],
  ["problem", "```sh\nnpm test\n```"],
  ["doneWhen", "<!-- open\n## Findings\n- **Problem:** another"],
  ["title", "[x] ship it"],
  ["title", "Fix (trivial): typo"],
])("in %s, %j reads back as typed", (part, keys) => {
  for (const text of [HEADED, LISTED]) expectTyped(text, part, keys);
});

test("ordinary Markdown is stored as it was typed", () => {
  const typed = "Run `grep 'a\\|b' *.js` with\n--dry-run";
  expect(expectTyped(HEADED, "action", typed)).toContain(`- **Action:** ${typed.replace("\n", "\n  ")}\n`);
});

test("any text typed key by key into any field reads back the same and changes nothing else", () => {
  const piece = fc.constantFrom(
    "a",
    "日",
    " ",
    "\n",
    "-",
    "---",
    "=",
    "#",
    "## ",
    "`",
    "```",
    "|",
    "*",
    "**Action:**",
    "\\",
    "[x] ",
    "1. ",
    "> ",
    "<!--",
    "<b>",
    "(trivial)",
    "~~",
    "    ",
  );
  const keys = fc.array(piece, { maxLength: 7 }).map((pieces) => `${pieces.join("")}z`);
  fc.assert(
    fc.property(fc.constantFrom(HEADED, LISTED), fc.constantFrom(...PARTS), keys, (text, part, typed) => {
      expectTyped(text, part, typed);
    }),
    { numRuns: 250 },
  );
});

test("removing a step keeps a closing paragraph that its form never showed", () => {
  const text = prd({ steps: `${step(1)}\n\n${step(2, "Ship")}\n\nAsk before any of this.` });
  expect(edited(text, removeStep, 1)).toBe(prd({ steps: `${step(1)}\n\nAsk before any of this.` }));
});

test("a converted step holds the whole item", () => {
  const long = `Move \`__init__.py\` as [the guide](docs/a.md) says ${"and then some more ".repeat(12)}but never on a Friday`;
  const notes = `# Notes\n\n## Next steps\n\n1. ${long}\n   - first the tests\n2. Tag it. Done when: CI is green\n`;
  const converted = parseHandoff(convertToPrd(parseHandoff(notes), {}, "en"));
  expect(typedText(converted, 0, "action")).toBe(`${long}\n- first the tests`);
  expect(["title", "doneWhen"].map((part) => typedText(converted, 1, part))).toEqual(["Tag it.", "CI is green"]);
});

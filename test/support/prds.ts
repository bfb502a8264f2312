// Small LOGs and PRDs for the tests of the gate and the edits.
import fc from "fast-check";
import { runGate } from "../../src/features/gate/gate";
import { parseHandoff } from "../../src/handoff/parse";
import { ID_PREFIXES } from "../../src/log/item";
import { applyEdits } from "../../src/platform/text";

/** A LOG item whose type follows from its id. `words` is a text, or texts by role. */
export function item(id, words) {
  const type = Object.keys(ID_PREFIXES).find((name) => ID_PREFIXES[name] === id[0]);
  const parts = Object.entries(typeof words === "string" ? { text: words } : words).map(([role, text]) => ({
    role,
    text,
  }));
  return { id, type, ts: "2026-03-14T10:00:00Z", gate: "dar".includes(id[0]), label: "Said", source: "main", parts };
}

export const directions = (count) =>
  Array.from({ length: count }, (_, index) => item(`d${index + 1}`, `Request ${index + 1}`));

export const step = (number = 1, title = "Reject expired coupons") => `### ${number}. ${title}
- **Action:** Compare the dates in \`applyCoupon\`.
- **Done when:** The coupon tests pass.
- **Problem:** Old coupons still work.
- **Likely files:** \`src/coupon.ts\`
- **Open decision:** none`;

/** A PRD that passes the gate for an empty LOG, with more sections at its end. */
export const prd = ({
  decisions = "Nothing was decided.",
  steps = step(),
  more = "",
  session = "s1",
} = {}) => `# Session Handoff — PRD
Date: 2026-03-14 10:00 +00:00
Session: ${session}
LOG: .claude/ata/LOG-${session}.md

## Summary
Coupons work, apart from expiry.

## Discussions and Decisions
${decisions}

## Next Steps

${steps}
${more && `\n${more}\n`}`;

export const gate = (text, context = {}) => runGate(parseHandoff(text), context);
export const codes = (text, context = {}) => gate(text, context).findings.map(({ code }) => code);
export const edited = (text, edit, ...args) => applyEdits(text, edit(parseHandoff(text), ...args));

const FRAGMENTS = [
  ...["\n", "\n", "\n\n", "\r\n", "\r", " ", " ", "    ", "\t", "\u2028", "\0", "\ufeff", "\u00a0", "\u0301"],
  ...["## Next Steps", "## Waived", "## Not Yet Filed", "### 9. Forged", "# ", "- **Action:** x", "Session: other"],
  ...["[d2]", "[d1-d99]", "[d2, d3]", "[d2@12345678]", "[", "]", "](", "]: #", "{{x}}", "{{", "}}", "(trivial)"],
  ...["<div hidden>", "<b hidden>", "<template>", "</b>", "<?", "![", "][", "]: x", "can't", "10.5"],
  ...["<!--", "-->", "<script>", "</div>", "<", "```", "~~~", "````text", "`", "---", "===", "| a | b |", "|-|-|"],
  ...[
    '"',
    "'",
    "“",
    "”",
    "„",
    "«",
    "」",
    "…",
    "...",
    "\\",
    "*",
    "**",
    "_",
    "> ",
    "- ",
    "1. ",
    ">".repeat(70),
    "- ".repeat(70),
  ],
  ...["use the other cache", "word", "ΟΔΟΣ", "不要用缓存", "한국어", "👍", "~/notes.md", "src/a.ts", "TBD"],
];

/** Text made of everything that means something in Markdown or to the gate. */
export const hostileText = fc
  .array(
    fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...FRAGMENTS) }, fc.string({ unit: "grapheme", maxLength: 4 })),
    { maxLength: 30, size: "max" },
  )
  .map((fragments) => fragments.join(""));

/** The item `d1`, `a1` or `r1`, with hostile words in each part. */
export const hostileItem = fc.oneof(
  hostileText.map((text) => item("d1", text)),
  fc.record({ question: hostileText, answer: hostileText, notes: hostileText }).map((parts) => item("a1", parts)),
  fc.record({ text: hostileText, rejected: hostileText }).map((parts) => item("r1", parts)),
);

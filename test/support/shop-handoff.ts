// A small handoff with its LOG, for tests of the handoff editor and of Complete with AI.
import { encodeManifest, encodeRows } from "../../src/log/encoded";
import { ID_PREFIXES } from "../../src/log/item";
import { renderLog } from "../../src/log/log-file";
import { manifestItemOf } from "../../src/log/stored-log";

export const SESSION = "5e551011-0000-4000-8000-000000000001";

/** A LOG item. `words` is its text, or its parts as `{ role: text }`. */
export function logItem(id, words, more = {}) {
  const type = Object.keys(ID_PREFIXES).find((name) => ID_PREFIXES[name] === id[0]);
  const parts = Object.entries(typeof words === "string" ? { text: words } : words);
  return {
    id,
    type,
    ts: "2026-03-02T10:00:00.000Z",
    gate: "dar".includes(id[0]),
    label: { d: "Direction", a: "Answer", r: "Rejection", p: "Plan, approved" }[id[0]] ?? "Agent",
    source: "main",
    parts: parts.map(([role, text]) => ({ role, text })),
    ...more,
  };
}

/** The files of a published LOG, by their paths from the project. */
export function logFiles(items, session = SESSION) {
  const rows = encodeRows(items.map(manifestItemOf));
  return {
    [`.claude/ata/LOG-${session}.md`]: renderLog(session, items),
    [`.claude/ata/manifest-${session}.json`]: encodeManifest({ format_version: 1, session }, { rows }),
  };
}

export const ITEMS = [
  logItem("d1", "Add discount codes to the checkout."),
  logItem("x1", "I will start in `src/cart.ts`, with **tests first**."),
  logItem("a1", { question: "Before or after tax?", answer: "Before tax", notes: "Finance asked for it" }),
  logItem("d2", "Never store prices as floats."),
  logItem("r1", { text: "Keep the old endpoint.", rejected: "Bash: rm src/legacy.ts" }, { source: "reviewer" }),
  logItem("c1", "auto", { label: "Compaction", compaction: true }),
  logItem("d3", "Use MongoDB.", { label: "Direction (retracted)", retracted: true, gate: false }),
  logItem("p1", Array.from({ length: 30 }, (_, n) => `${n + 1}. Plan line ${n + 1}`).join("\n")),
  logItem("d4", "ok"),
];

export const HEADER = `# Session Handoff — PRD\nDate: 2026-03-02 11:00 +00:00\nSession: ${SESSION}\n`;

export const DRAFT = `${HEADER}
## Summary

Discount codes are half done [d1].

## Discussions and Decisions

Codes are case-insensitive.

## Next Steps

### 1. Validate expiry
- **Action:** Reject codes past their end date.
- **Done when:** {{how to tell that it is done}}
- **Problem:** Old codes still work.
- **Likely files:** src/cart.ts

### 2. Update the changelog (trivial)

## Not Yet Filed

- [a1]
  - Question: “Before or after tax?”
  - Answer: “Before tax”
- [d2] “Never store prices as floats.”
- [r1] “Keep the old endpoint.”
- [d4] “ok”
`;

export const COMPLETE = `${HEADER}
## Summary

Discount codes are half done [d1].

## Discussions and Decisions

Codes are case-insensitive.

- Discounts apply before tax, for finance [a1].
- Prices stay in integer cents [d2].
- The old endpoint stays [r1].

## Next Steps

### 1. Update the changelog (trivial)

## Waived

- [d4] Only an acknowledgement.
`;

/** As `COMPLETE`, with the draft's own first step filled in and not dropped. */
export const COMPLETED = COMPLETE.replace(
  "### 1. Update",
  `${/### 1[^#]*/
    .exec(DRAFT)[0]
    .replace(/\{\{.*\}\}/, "An old code fails.")
    .trimEnd()}\n- **Open decision:** None.\n\n### 2. Update`,
);

export const CARRIED_OVER = `
## Carried Over

### Discussions and Decisions

- Coupons never stack [d1@0ddba115].
- Totals round half up.

### Findings & Gotchas

- The sandbox resets nightly.
`;

/** A handoff as a model is asked to give it. */
export function asReply(handoff) {
  return `Here it is.\n=====BEGIN HANDOFF=====\n${handoff}\n=====END HANDOFF=====\n`;
}

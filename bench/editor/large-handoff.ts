import { STEP_FIELDS } from "../../src/handoff/handoff";
import { quoteItem } from "../../src/handoff/prd/quote";
import { writeStep } from "../../src/handoff/prd/write-step";
import { HEADER, logItem } from "../../test/support/shop-handoff";

const ITEMS = 10_000;
const PRD_BYTES = 200_000;
const WORDS = "the cart total applies `discount` before tax and **keeps** prices in cents for every order line".split(
  " ",
);

/** The line after which the benchmark types, and an id that nothing cites. */
export const TYPING_LINE = "Discount codes are half done.";
export const UNCITED_ID = "d2000";

const prose = (seed, length) => Array.from({ length }, (_, n) => WORDS[(seed * 7 + n * n) % WORDS.length]).join(" ");

/** Every fifth item is a direction. The agent's messages run from one line to a list with code. */
function itemAt(index) {
  const turn = Math.floor(index / 5);
  if (index % 5 === 0) return logItem(`d${turn + 1}`, prose(index, 6 + (index % 23)));
  const long = `\n\n- ${prose(index, 30)}\n- ${prose(index + 1, 30)}\n\n\`\`\`ts\nconst due = total(cart);\n\`\`\``;
  return logItem(`x${index - turn}`, prose(index, 8 + (index % 60)) + (index % 7 === 0 ? long : ""));
}

/** A PRD halfway through the work: 50 steps, 1,000 directions cited, and as many unfiled as fill it up. */
export function largeHandoff() {
  const items = Array.from({ length: ITEMS }, (_, index) => itemAt(index));
  const directions = items.filter(({ gate }) => gate);
  const fields = Object.fromEntries(STEP_FIELDS.map((field, n) => [field, prose(n, 12)]));
  let text = [
    `${HEADER}\n## Summary\n\n${TYPING_LINE}`,
    "## Discussions and Decisions",
    directions
      .slice(0, 1000)
      .map(({ id }, n) => `- ${prose(n, 14)} [${id}].`)
      .join("\n"),
    "## Next Steps",
    ...Array.from({ length: 50 }, (_, n) => writeStep(n + 1, { title: `Part ${n + 1}`, fields }, "en")),
    "## Not Yet Filed\n\n",
  ].join("\n\n");
  for (let next = 1000; text.length < PRD_BYTES; next++) text += `${quoteItem(directions[next])}\n`;
  return { text, items };
}

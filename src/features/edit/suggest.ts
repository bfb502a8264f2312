import type { PrdSection } from "../../handoff/prd/vocabulary";
import { cues, cueText, DEAD_END, RULE } from "../../log/conversation/cues";
import type { LogItem } from "../../log/item";

/** The sections that an item can be filed under. Next Steps takes steps, not quotes. */
export const FILING_SECTIONS = [
  "context",
  "standing-rules",
  "decisions",
  "ruled-out",
  "done",
  "in-progress",
  "findings",
  "technical",
  "extra",
] as const satisfies readonly PrdSection[];
export type FilingSection = (typeof FILING_SECTIONS)[number];

/** In English, Portuguese, Spanish, French, German, Chinese, Japanese and Korean. The first that matches wins. */
const CUES: readonly (readonly [FilingSection, RegExp])[] = [
  ["ruled-out", DEAD_END],
  ["standing-rules", RULE],
  [
    "findings",
    cues(
      "turns out|gotcha|beware|careful|watch out|heads up|note that|fyi|root cause|flaky|(?:fails|breaks|crashes) (?:when|if|on)|" +
        "cuidado|atencao|descobri|pegadinha|quebra quando|ojo|achtung|vorsicht",
      "注意|小心|原来是|发现|根因|주의",
    ),
  ],
];

const ACKNOWLEDGEMENT =
  /^(?:(?:ok(?:ay)?|yes|yep|sure|thanks|thank you|great|good|go(?: on| ahead)?|continue|proceed|please|sim|pode|segue|continua|obrigad[oa]|beleza|好的?|可以|继续|谢谢|はい|네)?[^\p{L}\p{N}]){1,12}$/u;

/**
 * A guess from the item's kind and wording. With no cue, the first direction is the session's purpose and the rest are
 * decisions: rejections too, as their words mostly say what to do instead, which must not read as ruled out.
 */
export function suggestSection(item: LogItem): FilingSection {
  const words = cueText(item);
  if (item.retracted) return "extra";
  if (item.type === "ask_answer") return "decisions";
  if (item.type === "plan" || item.type === "diagram") return "technical";
  if (item.type === "task") return "in-progress";
  if (item.run?.kind === "undo") return "ruled-out";
  if (item.type === "run") return item.run?.outcome === "passed" ? "done" : "in-progress";
  if (item.type === "assistant_text" || item.type === "agent_summary") return "findings";
  if (item.type === "event" || ACKNOWLEDGEMENT.test(`${words}.`)) return "extra";
  const cued = CUES.find(([, pattern]) => pattern.test(words))?.[0];
  return cued ?? (item.id === "d1" ? "context" : "decisions");
}

import type { PrdSection } from "../../handoff/prd/vocabulary";
import type { LogItem } from "../../log/item";
import { foldLetters } from "../../markdown/words";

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

/** Whole words, written without accents, and phrases of scripts that have no spaces. */
function cues(words: string, unspaced: string): RegExp {
  return new RegExp(String.raw`\b(?:${words})\b|${unspaced}`);
}

/** In English, Portuguese, Spanish, French, German, Chinese, Japanese and Korean. The first that matches wins. */
const CUES: readonly (readonly [FilingSection, RegExp])[] = [
  [
    "ruled-out",
    cues(
      "(?:did ?n[o']?t|wo ?n't|will not|never) work(?:ed)?|(?:we|i) (?:already )?tried|already tried|dead end|ruled? out|" +
        "give up on|forget about|scrap|abandon|nao (?:funcionou|deu certo)|ja (?:tentamos|tentei)|descart(?:a|e|ar|ado)|" +
        "desist[ae]|no funciono|ya probamos|n'a pas (?:marche|fonctionne)|deja essaye|hat nicht funktioniert|verwerfen",
      "行不通|试过了|放弃|排除|うまくいかなかった|断念|포기",
    ),
  ],
  [
    "standing-rules",
    cues(
      "always|never(?! mind)|from now on|every time|must(?:n't)?|under no circumstances|at all times|as a rule|leave [^ ]{1,60} alone|" +
        "(?:don'?t|do not) (?:ever|touch|change|modify|edit|use|add|commit|push|delete|remove|rename)|" +
        "sempre|nunca|jamais|daqui (?:pra|para) frente|a partir de agora|nao (?:mexa|mexer|toque|altere|use|usar)|" +
        "siempre|no toques|toujours|desormais|ne touche pas|immer|niemals|ab jetzt|auf keinen fall",
      "永远|始终|一律|务必|必须|禁止|以后都|不要[动改用碰]|别[动改碰]|必す|絶対|常に|항상|절대",
    ),
  ],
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
  const own = item.parts.filter(({ role }) => role !== "question" && role !== "rejected");
  const words = foldLetters(own.map(({ text }) => text.slice(0, 2000)).join("\n")).replaceAll("’", "'");
  if (item.retracted) return "extra";
  if (item.type === "ask_answer") return "decisions";
  if (item.type === "plan" || item.type === "diagram") return "technical";
  if (item.type === "task") return "in-progress";
  if (item.type === "assistant_text") return "findings";
  if (item.type === "event" || ACKNOWLEDGEMENT.test(`${words}.`)) return "extra";
  const cued = CUES.find(([, pattern]) => pattern.test(words))?.[0];
  return cued ?? (item.id === "d1" ? "context" : "decisions");
}

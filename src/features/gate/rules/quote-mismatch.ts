import { qualifiedId } from "../../../handoff/citations";
import type { Citation, Handoff } from "../../../handoff/handoff";
import { readQuoteEntries } from "../../../handoff/prd/quote-entries";
import { cues } from "../../../log/conversation/cues";
import { turnsOf } from "../../../log/conversation/turns";
import { itemText, type LogItem } from "../../../log/item";
import { countWords, foldLetters } from "../../../markdown/words";
import type { Span } from "../../../platform/text";
import { idsBeside } from "../attribution";
import { itemsById } from "../log-index";
import { ownCitations } from "../own-citations";
import type { Report, Rule } from "../rule";
import { says } from "../verbatim";

/** Fewer words in quotation marks are more often a name or a label than a quote. */
const FEWEST_WORDS = 4;

/** Each search reads the whole LOG, and an honest handoff needs a few. */
const MOST_SEARCHES = 100;

const ATTRIBUTION = cues(
  "(?:user|they|he|she|you) (?:\\w+ )?(?:said|says|wrote|writes|asked|asks|told|wants?|wanted|answered|replied|insisted)|" +
    "(?:user's|their|his|her) words|usuari[oa] (?:disse|escreveu|pediu|quer|respondeu)",
  "用户(?:说|要求|表示|回答|写道)",
);

const ERROR_MESSAGE = cues(
  "\\w*(?:error|exception)|fail(?:s|ed|ure)?|fatal|panic|warning|cannot|could ?n[o']t|unable to|not (?:found|defined|a function)|" +
    "no such|undefined|unexpected|unknown|invalid|denied|refused|exceeded|timeout|timed out|deadlock|expected|erro|falh(?:a|ou)",
  "错误|失败|异常|超时|无法",
);

type Source = Pick<Citation, "id" | "session">;

/** Words that the handoff credits to one of some items. */
interface Credit {
  readonly words: string;
  readonly span: Span;
  readonly sources: readonly Source[];
  /** The words are given as the item's own, so they must not be from elsewhere in the LOG. */
  readonly isAttributed: boolean;
}

export const quoteMismatch: Rule = {
  formats: ["prd", "brief"],
  check(handoff, { items, inheritedItems = {} }) {
    if (!items) return [];
    const known = itemsById(items);
    const itemOf = (source: Source): LogItem | undefined =>
      source.session ? inheritedItems[qualifiedId(source)] : known.get(source.id);
    let searches = 0;
    return creditsOf(handoff, items).flatMap(({ words, span, sources, isAttributed }): Report | [] => {
      if (countWords(words, FEWEST_WORDS) < FEWEST_WORDS) return [];
      // The words may be from an earlier session whose LOG is not at hand.
      if (sources.some((source) => source.session && !itemOf(source))) return [];
      const candidates = sources.flatMap((source) => itemOf(source) ?? []);
      if (candidates.length === 0 || candidates.some((item) => item.partial === true || says(item, words))) return [];
      if (!isAttributed && searches++ < MOST_SEARCHES && isEvidence(words, candidates, items)) return [];
      return { code: "quote-mismatch", span, ids: sources.filter(itemOf).map(qualifiedId) };
    });
  },
};

/** Whether the words are a command's or a program's, anywhere in the LOG, or the question that a cited reply answers. */
function isEvidence(words: string, cited: readonly LogItem[], items: readonly LogItem[]): boolean {
  const isError = ERROR_MESSAGE.test(foldLetters(words).replaceAll("’", "'"));
  // In a message, a program's words are set off as code or in quotation marks, or read as an error.
  const holdsOutput = (item: LogItem): boolean =>
    item.type === "run" ||
    (isError && !item.gate) ||
    ["`", '"', "“"].some((mark) => itemText(item).includes(mark + words)) ||
    (isError && itemText(item).includes("\n"));
  if (items.some((item) => holdsOutput(item) && says(item, words))) return true;
  return turnsOf(items).some(({ statement, repliesTo }) => {
    const question = repliesTo && statement && cited.includes(statement) && itemsById(items).get(repliesTo.id);
    return question && /[?？]$/.test(words) && says(question, words);
  });
}

function creditsOf(handoff: Handoff, items: readonly LogItem[]): Credit[] {
  const credits = new Map<number, Credit>();
  const groups = handoff.citations.map(({ group }) => group);
  // An id that was put just inside the closing mark credits the words all the same.
  const closing = handoff.quotedCitations.length > 0 ? ownCitations(handoff, items) : [];
  const inside = new Map(closing.map((citation) => [citation.group.end + 1, citation]));
  for (const { kind, start, end } of handoff.markdown.quotations) {
    if (kind !== "marks") continue;
    const last = inside.get(end);
    const sources = last ? [last] : idsBeside(handoff, groups, { start, end });
    if (sources.length === 0) continue;
    const leadIn =
      handoff.text
        .slice(Math.max(0, start - 40), start)
        .split(/\n|[.;] /)
        .at(-1) ?? "";
    const isAttributed = ATTRIBUTION.test(foldLetters(leadIn));
    credits.set(start, { words: handoff.text.slice(start + 1, end - 1), span: { start, end }, sources, isAttributed });
  }
  for (const entry of readQuoteEntries(handoff)) {
    for (const { text, span } of entry.parts)
      credits.set(span.start, { words: text, span, sources: [entry], isAttributed: true });
    const { repliesTo } = entry;
    if (repliesTo)
      credits.set(repliesTo.span.start, {
        words: repliesTo.text,
        span: repliesTo.span,
        sources: [repliesTo],
        isAttributed: true,
      });
  }
  return [...credits.values()];
}

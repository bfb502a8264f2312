// The worksheet is the draft, which quotes the open items in turns, and the little of the LOG that it lacks.
import type { Handoff } from "../../handoff/handoff";
import { gistOfMessage } from "../../log/conversation/conclusions";
import { foldPastes, keepEnds } from "../../log/conversation/pastes";
import { turnsOf } from "../../log/conversation/turns";
import { itemText, type LogItem } from "../../log/item";
import { lettersOf } from "../../markdown/words";
import { redact } from "../../secrets/redact";

const LONGEST_ITEM = 4000;
const LONGEST_CONCLUSION = 300;
const MOST_CONCLUSIONS = 12;

/** The statements that the draft does not quote whole, the last plan, and the latest conclusions that it does not cite. */
export function itemsBeside({ text, header: { picked }, citations }: Handoff, items: readonly LogItem[]): LogItem[] {
  if (picked) return items.filter(({ id }) => picked.includes(id)).map(shortened);
  const letters = lettersOf(text);
  const cited = new Set(citations.map(({ id }) => id));
  const turns = turnsOf(items).filter(({ conclusion, routine }) => conclusion && !routine && !cited.has(conclusion.id));
  const conclusions = new Set(turns.slice(-MOST_CONCLUSIONS).map(({ conclusion }) => conclusion));
  const plan = items.findLast(({ type, retracted }) => type === "plan" && !retracted);
  return items.flatMap((item): LogItem | [] => {
    if (conclusions.has(item))
      return { ...item, parts: [{ role: "text", text: gistOfMessage(redact(itemText(item)), LONGEST_CONCLUSION) }] };
    const short = item.gate || item === plan ? shortened(item) : undefined;
    const isQuoted = short?.parts.every(
      ({ role, text: words }) => role === "rejected" || letters.includes(lettersOf(words)),
    );
    return short && !isQuoted ? short : [];
  });
}

/** Redacted again, as a LOG may come from another tool or an older release. */
export function shortened(item: LogItem): LogItem {
  return {
    ...item,
    parts: item.parts.map((part) => ({ ...part, text: keepEnds(foldPastes(redact(part.text)), LONGEST_ITEM) })),
  };
}

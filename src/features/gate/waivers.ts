import { isBlank } from "../../handoff/blanks";
import { findIds, replaceIds } from "../../handoff/citations";
import type { Citation, Handoff } from "../../handoff/handoff";
import { itemText, type LogItem } from "../../log/item";
import { plainText } from "../../markdown/inline";
import { countStarted, spanAt, textOf } from "../../markdown/spans";
import { countWords } from "../../markdown/words";
import { redact } from "../../secrets/redact";
import type { Passage } from "./passages";

/** Its citations are the waived ones. */
export interface WrittenWaiver extends Passage {
  /** As plain text, redacted. Empty when there is none. */
  readonly reason: string;
}

const WITHIN_RUN = /^[ `*,，、&/]{0,8}(?:(?:and|e|和)[ `*]{0,4})?$/;

/** A statement of up to this many words needs no word of its own in a reason. */
const SHORT_STATEMENT = 8;
const STATEMENTS_PER_WORD = 3;
const LONGEST_LABEL = 300;

/** One word can say why a few items are left out, or any number of short ones, but not a dozen requests. */
export function isReasonEnough(words: string, ids: readonly string[], known: ReadonlyMap<string, LogItem>): boolean {
  const isShort = (item: LogItem | undefined): boolean =>
    item !== undefined && countWords(itemText(item).slice(0, 1000)) <= SHORT_STATEMENT;
  const long = ids.filter((id) => !isShort(known.get(id))).length;
  return Math.max(1, countWords(words, long)) * STATEMENTS_PER_WORD >= long;
}

/** The waivers in a passage under Waived. Each line that opens with an id starts another. */
export function waiversIn(handoff: Handoff, passage: Passage): WrittenWaiver[] {
  const { prose } = handoff.markdown;
  const lines: Citation[][] = [];
  for (const citation of passage.citations) {
    const line = lines.at(-1);
    const { start } = citation.group;
    const opensLine =
      line?.at(-1)?.group.start !== start &&
      /[^,，\s][ \r]{0,4}\n[ `*]{0,8}$/.test(prose.slice(Math.max(0, start - 16), start));
    if (line && !opensLine) line.push(citation);
    else lines.push([citation]);
  }
  return lines.map((citations, index) => {
    const start = index === 0 ? passage.start : (citations[0]?.group.start ?? passage.start);
    const waiver = readWaiver(prose, { start, end: lines[index + 1]?.[0]?.group.start ?? passage.end, citations });
    return waiver.reason ? waiver : { ...waiver, reason: labelAbove(handoff, passage) };
  });
}

/** A reason that a list of ids shares: the item that the list is in, or a line above it that ends in a colon. */
function labelAbove({ markdown: { prose, leaves, blocks } }: Handoff, { start }: Passage): string {
  const items = spanAt(leaves, start)?.items ?? [];
  const parent = items.at(-2)?.children[0];
  const label = parent ?? (items.length > 0 ? blocks[countStarted(blocks, start) - 2] : undefined);
  if (label?.kind !== "paragraph" || label.end - label.start > LONGEST_LABEL) return "";
  const written = plainText(textOf(prose, label));
  const words = written.replace(/[:：]$/, "");
  const isLabel = (parent !== undefined || words !== written) && findIds(words).length === 0;
  return isLabel && !isBlank(words) ? redact(words) : "";
}

/** Only the first run of ids is waived: `[d3] repeats [d1]` says nothing about d1. */
function readWaiver(prose: string, { start, end, citations }: Passage): WrittenWaiver {
  const gapBefore = ({ group }: Citation, index: number): string =>
    prose.slice(citations[index - 1]?.group.end ?? group.start, group.start).trim();
  const runLength = citations.findIndex((citation, index) => !WITHIN_RUN.test(gapBefore(citation, index)));
  const run = runLength < 0 ? citations : citations.slice(0, runLength);
  const written = `${prose.slice(start, run[0]?.group.start)} ${prose.slice(run.at(-1)?.group.end, end)}`;
  const words = written.replace(/^[\s`*|:：—–-]+/, "").replaceAll("|", " ");
  return { start, end, citations: run, reason: isBlank(replaceIds(words, () => " ")) ? "" : redact(plainText(words)) };
}

import { isBlank } from "../../handoff/blanks";
import { replaceIds } from "../../handoff/citations";
import type { Citation, Handoff } from "../../handoff/handoff";
import { plainText } from "../../markdown/inline";
import { redact } from "../../secrets/redact";
import type { Passage } from "./passages";

/** Its citations are the waived ones. */
export interface WrittenWaiver extends Passage {
  /** As plain text, redacted. Empty when there is none. */
  readonly reason: string;
}

const WITHIN_RUN = /^[ `*,，、&/]{0,8}(?:(?:and|e|和)[ `*]{0,4})?$/;

/** The waivers in a passage under Waived. Each line that opens with an id starts another. */
export function waiversIn({ markdown: { prose } }: Handoff, passage: Passage): WrittenWaiver[] {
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
    return readWaiver(prose, { start, end: lines[index + 1]?.[0]?.group.start ?? passage.end, citations });
  });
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

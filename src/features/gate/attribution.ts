import type { Citation, Handoff } from "../../handoff/handoff";
import { countStarted, textOf } from "../../markdown/spans";
import type { Span } from "../../platform/text";

/** What may stand between an id and the quotation after it, and between a quotation and the id after it. */
const BEFORE_QUOTATION = /^[\s*_`:：()（）—–-]{0,8}$/;
const AFTER_QUOTATION = /^[\s*_`:：()（）—–,.，。-]{0,8}$/;
const WITHIN_RUN = /^[ `,，]{0,4}$/;

/** The ids directly before and after a quotation in the same paragraph or cell, with the rest of their runs. */
export function idsBeside({ citations, text }: Handoff, groups: readonly Span[], quotation: Span): Citation[] {
  const next = countStarted(groups, quotation.start);
  const beside: Citation[] = [];
  for (const direction of [-1, 1]) {
    let edge = quotation;
    let gap = direction < 0 ? BEFORE_QUOTATION : AFTER_QUOTATION;
    for (let index = direction < 0 ? next - 1 : next; beside.length < 50; index += direction) {
      const citation = citations[index];
      if (!citation || citation.block.start > quotation.start || citation.block.end < quotation.end) break;
      const { group } = citation;
      const between = direction < 0 ? { start: group.end, end: edge.start } : { start: edge.end, end: group.start };
      if (group.start !== edge.start && !gap.test(textOf(text, between))) break;
      beside.push(citation);
      edge = group;
      gap = WITHIN_RUN;
    }
  }
  return beside;
}

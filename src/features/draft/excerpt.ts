import { isBlank } from "../../handoff/blanks";
import { isAside } from "../../handoff/edits/sections";
import { insertAt } from "../../handoff/edits/splice";
import { type Handoff, type SectionRole, sectionsWithRole } from "../../handoff/handoff";
import type { LogItem } from "../../log/item";
import { type Block, entriesOf } from "../../markdown/blocks";
import { blocksIn } from "../../markdown/document";
import { closeOpenEnd } from "../../markdown/open-end";
import { spansIn, textOf } from "../../markdown/spans";
import { applyEdits, type Span, type TextEdit, withLf } from "../../platform/text";
import { redact } from "../../secrets/redact";
import { ownCitations } from "../gate/own-citations";

/** A handoff that another one takes text from. */
export interface Source {
  readonly handoff: Handoff;
  /** What its ids gain. Undefined when it names no session, and its ids then become plain text. */
  readonly prefix?: string;
  /** Its LOG, where that is at hand, to tell its own ids from those in the user's quoted words. */
  readonly items?: readonly LogItem[];
}

/** Gives a stretch of the source, word for word, as it can stand in another handoff. */
export type Excerpt = (span: Span) => string;

/** Ids gain their session's prefix, and headings sink to `headingLevel` so that they open no section. */
export function excerptsOf({ handoff, prefix, items }: Source, headingLevel: number): Excerpt {
  const citations = items ? ownCitations(handoff, items) : handoff.citations.filter(({ session }) => !session);
  const ends = new Set(citations.map(({ span, group }) => (prefix ? span.end : group.end - 1)));
  const marks = [...ends].map((end) => insertAt(end, prefix ? `@${prefix}` : "\\"));
  const headings = handoff.markdown.blocks
    .filter(({ kind, level }) => kind === "heading" && level < headingLevel)
    .flatMap(({ start, end, content }): TextEdit[] => [
      { start, end: content.start, text: `${"#".repeat(headingLevel)} ` },
      { start: content.end, end, text: "" },
    ]);
  const edits = [...marks, ...headings].sort((a, b) => a.start - b.start);
  return (span) => {
    const inside = spansIn(edits, { start: span.start, end: span.end + 1 }).filter(({ end }) => end <= span.end);
    const moved = inside.map((edit) => ({ ...edit, start: edit.start - span.start, end: edit.end - span.start }));
    return closeOpenEnd(withLf(redact(applyEdits(textOf(handoff.text, span), moved))));
  };
}

/** The paragraphs, list items, tables and subheadings under a role, without those that are only a placeholder. */
export function writtenEntries(handoff: Handoff, role: SectionRole): Block[] {
  const isUnwritten = (text: string): boolean => text.includes("{{") && isBlank(text);
  return sectionsWithRole(handoff, role)
    .flatMap(({ body }) => entriesOf(blocksIn(handoff.markdown, body)))
    .filter((block) => !isAside(handoff, block) && !isUnwritten(textOf(handoff.text, block.content)));
}

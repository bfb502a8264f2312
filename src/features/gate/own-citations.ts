import { findIds } from "../../handoff/citations";
import type { Citation, Handoff } from "../../handoff/handoff";
import { headerLines } from "../../handoff/prd/header";
import { itemText, type LogItem } from "../../log/item";
import { countStarted, holds, spanAt, textOf } from "../../markdown/spans";
import { lettersOf } from "../../markdown/words";
import { cached } from "../../platform/collections";
import type { Span } from "../../platform/text";
import { idsBeside } from "./attribution";

/** How many letters around an id must be as the user typed them, unless those are all of them and not too few. */
const TELLING_LETTERS = 12;
const FEWEST_LETTERS = 8;
const REACH = 60;
const MOST_MENTIONS = 20;

/** The letters on an id's line, nearest first. */
interface Surroundings {
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** The ids that the user typed, each with the letters around its mentions. */
const typedIds = cached((items: readonly LogItem[]) => {
  const typed = new Map<string, Surroundings[]>();
  for (const text of items.filter((item) => item.gate || item.retracted).map(itemText)) {
    for (const { id, group } of findIds(text)) {
      const mentions = typed.get(id) ?? [];
      if (mentions.length < MOST_MENTIONS) typed.set(id, [...mentions, surroundingsOf(text, group)]);
    }
  }
  return typed;
});

function surroundingsOf(text: string, { start, end }: Span): Surroundings {
  return {
    before: Array.from(
      lettersOf(
        text
          .slice(Math.max(0, start - REACH), start)
          .split("\n")
          .at(-1) ?? "",
      ),
    ).reverse(),
    after: Array.from(lettersOf(text.slice(end, end + REACH).split("\n")[0] ?? "")),
  };
}

function echoes(written: Surroundings, typed: Surroundings): boolean {
  const sharedOn = (side: keyof Surroundings): number => {
    const differs = typed[side].findIndex((letter, index) => letter !== written[side][index]);
    return differs < 0 ? typed[side].length : differs;
  };
  const all = typed.before.length + typed.after.length;
  return sharedOn("before") + sharedOn("after") >= Math.max(FEWEST_LETTERS, Math.min(TELLING_LETTERS, all));
}

/** In `[d1] “… [d1] …”` the user's mention is the quoted one, however alike the words around the two are. */
function introducesItsOwnMention({ text, markdown }: Handoff, id: string, group: Span): boolean {
  const quotation = markdown.quotations[countStarted(markdown.quotations, group.end - 1)];
  if (!quotation || quotation.start > group.end + 1) return false;
  return findIds(textOf(text, quotation)).some((mention) => mention.id === id);
}

/**
 * The ids of this session that the handoff's writer cites, in order. One that the user typed does not count inside
 * their words, with or without quotation marks. In a quotation, an id counts only if that is the writer's own, as in
 * `> Decided [d1]`: credited to no item, and with an id that the user never typed.
 */
export function ownCitations(handoff: Handoff, items: readonly LogItem[]): Citation[] {
  const { citations, quotedCitations, markdown, text, header } = handoff;
  const typed = typedIds(items);
  const picked = header.picked && headerLines(markdown).find(({ key }) => key === "picked");
  const unquoted = citations.filter(({ id, group }) => {
    const mentions = typed.get(id);
    if (picked && holds(picked, group.start)) return false;
    if (!mentions || introducesItsOwnMention(handoff, id, group)) return true;
    const here = surroundingsOf(text, group);
    return !mentions.some((mention) => echoes(here, mention));
  });

  const groups = citations.map(({ group }) => group);
  const opensWithId = ({ content }: { readonly content: Span }): boolean => spanAt(groups, content.start) !== undefined;
  const isCredited = cached((quotation: Span) => {
    const leaf = markdown.leaves[countStarted(markdown.leaves, quotation.end - 1) - 1];
    return (leaf?.items.some(opensWithId) ?? false) || idsBeside(handoff, groups, quotation).length > 0;
  });
  const quoted = quotedCitations.filter(({ id, span }) => {
    const quotation = spanAt(markdown.quotations, span.start);
    return quotation && items.length > 0 && !typed.has(id) && !isCredited(quotation);
  });
  return [...unquoted, ...quoted].filter(({ session }) => !session).sort((a, b) => a.span.start - b.span.start);
}

// Takes a handoff apart for the briefing, and works out what its LOG must add so that nothing is told twice.
import { isLonePlaceholder } from "../../handoff/blanks";
import { isAside } from "../../handoff/edits/sections";
import { type Handoff, type Section, type SectionRole, sectionsWithRole } from "../../handoff/handoff";
import { readQuoteEntries } from "../../handoff/prd/quote-entries";
import { foldPastes } from "../../log/conversation/pastes";
import { type LogItem, ownParts } from "../../log/item";
import type { SessionWork } from "../../log/session-work";
import { type Block, entriesOf } from "../../markdown/blocks";
import { spanAt, textOf } from "../../markdown/spans";
import { lettersOf } from "../../markdown/words";
import { withLf } from "../../platform/text";
import { retoldTexts } from "../draft/content";
import { gatedItems, itemsById } from "../gate/log-index";
import { referencesOf } from "../gate/references";
import { says } from "../gate/verbatim";
import { trackedSteps } from "./open-steps";
import { type Recap, recapOf } from "./recap";
import type { HandoffExcerpt } from "./report";

const BINDING_ROLES: readonly SectionRole[] = ["summary", "standing-rules", "ruled-out", "blockers", "next-steps"];
const BACKGROUND_ROLES: readonly SectionRole[] = ["carried-over", "done", "technical"];
/** With or without brackets: a suggested dead end names the user's words without citing them. */
const MENTIONED_ID = /\b[a-z]\d{1,9}\b(?!@)/g;

interface SessionRecord {
  readonly items: readonly LogItem[];
  readonly work: SessionWork;
}

export function takeApart(handoff: Handoff, log?: SessionRecord): { excerpts: HandoffExcerpt[]; recap?: Recap } {
  if (handoff.format !== "prd" && handoff.format !== "brief")
    return { excerpts: excerptsOf(handoff, () => true), recap: log && recapOf(log.items, log.work, () => true) };
  const isKept = keptIn(handoff, log);
  const excerpts = excerptsOf(handoff, isKept);
  if (!log) return { excerpts };

  const openSteps = trackedSteps(handoff)
    .filter(({ done }) => !done)
    .map(({ span }) => textOf(handoff.text, span));
  const quoters = quotersOf([...excerpts.map(({ text }) => text), ...openSteps]);
  const { waived } = referencesOf(handoff, log.items);
  const gated = new Set(gatedItems(handoff, log.items));
  const holdsUsersWords = new Set<string>();
  const recap = recapOf(log.items, log.work, (item, repliesTo) => {
    // A side task is told only what was picked for it.
    if (item.gate ? !gated.has(item) || waived.has(item.id) : handoff.format === "brief") return false;
    const words = [...ownParts(item).map(({ text }) => foldPastes(text)), repliesTo?.text ?? ""].map(lettersOf);
    const quoter = quoters
      .get(item.id)
      ?.find(({ letters }) => words.some(Boolean) && words.every((part) => letters.includes(part)));
    if (quoter && item.gate) holdsUsersWords.add(quoter.text);
    return !quoter;
  });
  return {
    excerpts: excerpts.map((excerpt) =>
      holdsUsersWords.has(excerpt.text) ? { ...excerpt, rank: "binding" } : excerpt,
    ),
    recap,
  };
}

/** Leaves out what the briefing gives elsewhere: the header, open steps, waivers, and whatever only repeats the LOG. */
function keptIn(handoff: Handoff, log: SessionRecord | undefined): (entry: Block, section?: Section) => boolean {
  const { text, language } = handoff;
  const retold = log ? retoldTexts({ ...log, language }) : new Set();
  const byId = itemsById(log?.items ?? []);
  const unfiled = sectionsWithRole(handoff, "unfiled")
    .flatMap(({ body }) => readQuoteEntries(handoff, body))
    .filter(({ id, session, untouched, parts }) => {
      const item = session ? undefined : byId.get(id);
      return item?.gate && untouched && parts.every((part) => says(item, part.text));
    });
  const omitted = [...trackedSteps(handoff).filter(({ done }) => !done), ...unfiled]
    .map(({ span }) => span)
    .sort((a, b) => a.start - b.start);
  const [title, header] = handoff.markdown.blocks;
  return (entry, section) =>
    entry !== title &&
    (entry !== header || section !== undefined) &&
    !spanAt(omitted, entry.start) &&
    !(log && section?.roles.includes("waived")) &&
    !isAside(handoff, entry) &&
    !isLonePlaceholder(textOf(text, entry.content)) &&
    !retold.has(withLf(textOf(text, entry)).trim());
}

/** With every entry kept, the excerpts and their headings add up to the file. */
function excerptsOf(handoff: Handoff, isKept: (entry: Block, section?: Section) => boolean): HandoffExcerpt[] {
  const { text, markdown, sections, format } = handoff;
  const spans = sections.map((section) => ({ start: section.heading.start, end: section.body.end, section }));
  const entries = entriesOf(markdown.blocks);
  const starts = entries.map(({ start }, index) => (index === 0 ? 0 : text.lastIndexOf("\n", start) + 1));
  const ownText = (index: number): string => text.slice(starts[index], starts[index + 1]);
  const isPrd = format === "prd" || format === "brief";
  let heading = "";
  return entries.flatMap((entry, index): HandoffExcerpt | [] => {
    const section = spanAt(spans, entry.start)?.section;
    const opensSection = section?.heading.start === entry.start && entry.kind === "heading";
    // In a free-form file, a heading with nothing under it may be all that its writer had to say.
    if (opensSection && (isPrd || (entries[index + 1]?.start ?? Infinity) < section.body.end)) {
      heading = ownText(index);
      return [];
    }
    if (opensSection) heading = "";
    return isKept(entry, section) ? { heading, text: ownText(index), rank: rankOf(section) } : [];
  });
}

function rankOf(section: Section | undefined): HandoffExcerpt["rank"] {
  const has = (roles: readonly SectionRole[]): boolean => section?.roles.some((role) => roles.includes(role)) ?? false;
  return has(BINDING_ROLES) ? "binding" : has(BACKGROUND_ROLES) ? "background" : "written";
}

/** For each id, the texts that mention it. */
function quotersOf(texts: readonly string[]): Map<string, { text: string; letters: string }[]> {
  const quoters = new Map<string, { text: string; letters: string }[]>();
  for (const text of texts) {
    const ids = new Set(text.match(MENTIONED_ID));
    const quoter = { text, letters: ids.size > 0 ? lettersOf(text) : "" };
    for (const id of ids) {
      const known = quoters.get(id) ?? [];
      quoters.set(id, known);
      known.push(quoter);
    }
  }
  return quoters;
}

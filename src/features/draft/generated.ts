import { addToSections, isAside } from "../../handoff/edits/sections";
import { removeBlocks, replaceSpan } from "../../handoff/edits/splice";
import { appendWrittenSteps } from "../../handoff/edits/step-list";
import { type Handoff, sectionsWithRole } from "../../handoff/handoff";
import type { PrdSection } from "../../handoff/prd/vocabulary";
import { PRD_SECTIONS } from "../../project/terms";
import { entriesOf } from "../../markdown/blocks";
import { blocksIn } from "../../markdown/document";
import { spanAt, textOf } from "../../markdown/spans";
import { wordsOf } from "../../markdown/words";
import { hashText } from "../../platform/hash";
import type { Span, TextEdit } from "../../platform/text";
import type { DraftBlock } from "./block";
import { revise } from "./revise";

/** For the hash of each block's key, the hashes of the texts that saves have given it, newest first. */
export type Generated = Readonly<Record<string, readonly string[]>>;

/** Enough to recognise the blocks of a version that was restored from the history. */
const REMEMBERED_TEXTS = 10;
const STEP_NUMBER = /^### \d{1,9}\. /;

/** A paragraph, list item or step of the PRD. `key` is set when it is still exactly as a save generated it. */
interface Entry extends Span {
  readonly section: PrdSection;
  readonly isStep: boolean;
  /** The whole of it but a step's number. */
  readonly content: Span;
  readonly key?: string;
}

const isStep = ({ kind }: DraftBlock): boolean => kind === "step" || kind === "suggestion";
const keyOf = (block: DraftBlock): string => hashText(`${block.section} ${block.key}`);
const textHash = (section: PrdSection, text: string): string => hashText(`${section} ${text.trim()}`);

export function remember(generated: Generated, blocks: readonly DraftBlock[]): Generated {
  const texts = blocks.map((block): [string, string[]] => {
    const hashes = new Set([textHash(block.section, block.text), ...(generated[keyOf(block)] ?? [])]);
    return [keyOf(block), [...hashes].slice(0, REMEMBERED_TEXTS)];
  });
  return { ...generated, ...Object.fromEntries(texts) };
}

export function entriesOfPrd(handoff: Handoff, generated: Generated): Entry[] {
  const keys = new Map(
    Object.entries(generated).flatMap(([key, hashes]) => hashes.map((hash) => [hash, key] as const)),
  );
  const steps = handoff.steps.map(({ span }) => span);
  const entry = (section: PrdSection, { start, end }: Span, isStep: boolean): Entry => {
    const number = isStep ? STEP_NUMBER.exec(handoff.text.slice(start, end))?.[0] : undefined;
    const content = { start: start + (number?.length ?? 0), end };
    return { start, end, section, isStep, content, key: keys.get(textHash(section, textOf(handoff.text, content))) };
  };
  const others = PRD_SECTIONS.flatMap((section) =>
    sectionsWithRole(handoff, section)
      .flatMap(({ body }) => entriesOf(blocksIn(handoff.markdown, body)))
      .filter((block) => !isAside(handoff, block) && !spanAt(steps, block.start))
      .map((block) => entry(section, block, false)),
  );
  return [...steps.map((span) => entry("next-steps", span, true)), ...others];
}

/** Whether nobody has written in the sections that a save fills in. */
export function isUntouched(handoff: Handoff, generated: Generated): boolean {
  const inherited: readonly PrdSection[] = ["standing-rules", "ruled-out", "carried-over", "unfiled"];
  return entriesOfPrd(handoff, generated).every(({ key, section }) => key !== undefined || inherited.includes(section));
}

export interface Renewal {
  readonly blocks: readonly DraftBlock[];
  readonly generated: Generated;
  /** Set when the transcript is gone, so that what it no longer shows is not taken for out of date. */
  readonly keepStale: boolean;
}

/**
 * Brings the generated blocks up to date and adds the new ones. A block that someone changed, moved or deleted is
 * theirs: it stays as they left it.
 */
export function renewBlocks(handoff: Handoff, { blocks, generated, keepStale }: Renewal): Handoff {
  const entries = entriesOfPrd(handoff, remember(generated, blocks));
  const fresh = new Map(blocks.map((block) => [keyOf(block), block]));
  const stale = keepStale ? [] : entries.filter(({ key }) => key !== undefined && !fresh.has(key));
  const replacements = entries.flatMap(({ key = "", content }) => {
    const block = fresh.get(key);
    return block ? replaceSpan(content, block.text) : [];
  });
  let renewed = revise(handoff, [...replacements, ...removeBlocks(handoff.text, stale)]);
  if (stale.some((entry) => entry.isStep)) renewed = revise(renewed, renumbering(renewed));

  const present = new Set(entries.map(({ key }) => key));
  const written = new Set(entries.filter(({ key }) => key === undefined).map(({ section }) => section));
  const titles = writtenTitles(handoff, entries);
  const added = [...fresh].flatMap(([key, block]) =>
    !present.has(key) && isWanted(block, generated[key], written, titles) ? block : [],
  );
  const textsOf = (section: PrdSection, steps: boolean): string[] =>
    added.filter((block) => block.section === section && isStep(block) === steps).map(({ text }) => text);
  renewed = revise(renewed, addToSections(renewed, new Map(PRD_SECTIONS.map((role) => [role, textsOf(role, false)]))));
  return revise(renewed, appendWrittenSteps(renewed, textsOf("next-steps", true)));
}

function writtenTitles(handoff: Handoff, entries: readonly Entry[]): string[] {
  const written = new Set(entries.filter(({ key }) => key === undefined).map(({ start }) => start));
  return handoff.steps.filter(({ span }) => written.has(span.start)).map(({ title }) => ` ${wordsOf(title)} `);
}

/** `offered` are the texts that the block had in earlier saves. */
function isWanted(
  block: DraftBlock,
  offered: readonly string[] | undefined,
  written: ReadonlySet<PrdSection>,
  titles: readonly string[],
): boolean {
  switch (block.kind) {
    case "opening":
      // An emptied section is not asked for again, but a summary is never left out.
      return !written.has(block.section) && !(offered && block.text.startsWith("{{"));
    case "fact":
      return offered?.[0] !== textHash(block.section, block.text);
    case "suggestion":
      return !written.has(block.section) && !offered;
    case "step": {
      const isListed = block.names.some((name) => titles.some((title) => title.includes(` ${wordsOf(name)} `)));
      return !isListed && (block.required === true || !offered);
    }
  }
}

function renumbering({ steps, text }: Handoff): TextEdit[] {
  return steps.flatMap(({ span }, index) => {
    const number = STEP_NUMBER.exec(textOf(text, span))?.[0];
    return number ? { start: span.start, end: span.start + number.length, text: `### ${index + 1}. ` } : [];
  });
}

import { type Block, entriesOf, isList } from "../../markdown/blocks";
import { blocksIn, type MarkdownDocument } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { linesOf, nextLine } from "../../markdown/lines";
import { textOf, trimSpan } from "../../markdown/spans";
import type { Span } from "../../platform/text";
import { readLabel } from "../prd/label";
import {
  type BridgeLanguage,
  type BridgePart,
  isNone,
  partNamed,
  type PositionKey,
  positionKeyNamed,
} from "./vocabulary";

export interface BridgeSection {
  /** Undefined under a heading that is not one of the four. */
  readonly part: BridgePart | undefined;
  readonly title: string;
  readonly heading: Span;
  readonly body: Span;
}

/** A list item, or a line of a paragraph. */
export interface Entry extends Span {
  /** What stands before its colon, where it has one. */
  readonly label: string | undefined;
  /** After the label, or all but the bullet. */
  readonly value: Span;
  readonly nested: readonly Block[];
}

/** A bridge file as written, repeated headings included. */
export interface Checkpoint {
  readonly document: MarkdownDocument;
  readonly language: BridgeLanguage;
  readonly sections: readonly BridgeSection[];
}

export function readCheckpoint(document: MarkdownDocument): Checkpoint {
  const { prose } = document;
  const headings = document.blocks.filter(({ kind, level }) => kind === "heading" && level <= 2);
  const sections = headings.map(({ start, end, content }, index): BridgeSection => {
    const title = plainText(textOf(prose, content));
    const limit = headings[index + 1]?.start ?? prose.length;
    return {
      part: partNamed(title),
      title,
      heading: { start, end },
      body: { start: Math.min(nextLine(prose, end), limit), end: limit },
    };
  });
  return { document, sections, language: /悬念|进行中|下一步|已排除/.test(prose) ? "zh" : "en" };
}

/** The entries under every heading of a part. Comments are not entries. */
export function entriesIn({ document, sections }: Checkpoint, part: BridgePart): Entry[] {
  const { prose } = document;
  const entry = (span: Span, content: Span, nested: readonly Block[]): Entry => {
    const label = readLabel(prose, linesOf(prose, content)[0] ?? content);
    const value = label ? trimSpan(prose, { start: label.end, end: content.end }) : content;
    return { start: span.start, end: span.end, label: label?.name.trim(), value, nested };
  };
  return sections
    .filter((section) => section.part === part)
    .flatMap(({ body }) => entriesOf(blocksIn(document, body)))
    .flatMap((block) => {
      if (block.kind === "item") return entry(block, block.content, block.children.find(isList)?.children ?? []);
      return block.kind === "paragraph" ? linesOf(prose, block).map((line) => entry(line, line, [])) : [];
    })
    .filter((found) => textOf(prose, found).trim() !== "");
}

/** The entry for a key of `last_session_id`. */
export function fieldEntry(checkpoint: Checkpoint, key: string): Entry | undefined {
  return entriesIn(checkpoint, "session").find(({ label }) => fieldKey(label) === key);
}

export function fieldKey(label: string | undefined): string | undefined {
  return label?.replace(/[`\\]/g, "").toLowerCase();
}

/** Undefined also where the value says "none". */
export function fieldValue(checkpoint: Checkpoint, key: string): string | undefined {
  const entry = fieldEntry(checkpoint, key);
  const value = entry ? plainText(textOf(checkpoint.document.prose, entry.value)) : "";
  return isNone(value) ? undefined : value;
}

export function positionEntries(checkpoint: Checkpoint, key: PositionKey): Entry[] {
  return entriesIn(checkpoint, "position").filter(({ label }) => positionKeyNamed(label ?? "") === key);
}

/** What the lines with a label say: each one's value, or the items under a label that stands alone. */
export function positionValues(checkpoint: Checkpoint, key: PositionKey): Span[] {
  return positionEntries(checkpoint, key)
    .flatMap(({ value, nested }) => (nested[0]?.start === value.start ? nested.map(({ content }) => content) : value))
    .filter((value) => !isNone(textOf(checkpoint.document.prose, value)));
}

export function openThreads(checkpoint: Checkpoint): Entry[] {
  return entriesIn(checkpoint, "threads").filter((entry) => !isNone(textOf(checkpoint.document.prose, entry)));
}

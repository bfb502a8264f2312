import type { MarkdownDocument } from "../../markdown/document";
import { linesOf } from "../../markdown/lines";
import { spanAt, textOf, trimSpan } from "../../markdown/spans";
import { oneLine, type Span } from "../../platform/text";
import type { HandoffHeader } from "../handoff";
import { readLabel } from "./label";
import { HEADER_LABELS, headerKeyNamed, sectionNamed } from "./vocabulary";

export interface HeaderLine extends Span {
  readonly key: keyof HandoffHeader;
  readonly value: Span;
}

const HEADER_REACH = 200_000;

/** The known `Key: value` lines above the first section, then those of the front matter. */
export function headerLines(document: MarkdownDocument): HeaderLine[] {
  const { text, prose, frontMatter, blocks } = document;
  const [first, second] = blocks.filter(({ kind }) => kind === "heading");
  const opensSection = first && sectionNamed(textOf(prose, first.content));
  const end = Math.min((opensSection ? first : second)?.start ?? prose.length, HEADER_REACH);
  const lines = linesOf(prose, { start: 0, end }).filter((line) => !spanAt(document.quotations, line.start));
  return [...readLines(prose, lines), ...(frontMatter ? readLines(text, linesOf(text, frontMatter)) : [])];
}

function readLines(text: string, lines: readonly Span[]): HeaderLine[] {
  return lines.flatMap((line) => {
    const label = readLabel(text, line);
    const key = label && headerKeyNamed(label.name)?.key;
    return key ? { ...line, key, value: trimSpan(text, { start: label.end, end: line.end }) } : [];
  });
}

export function readHeader(document: MarkdownDocument): HandoffHeader {
  const header: { -readonly [Key in keyof HandoffHeader]: HandoffHeader[Key] } = {};
  for (const { key, value } of headerLines(document)) {
    const written = textOf(document.text, value);
    if (key === "picked") header.picked ??= written.match(/\b[a-z]\d+\b/g) ?? [];
    else if (written) header[key] ??= key === "goal" ? written : bareValue(key, written);
  }
  return header;
}

/** Without the backticks, quotes or link that people put around a value, or the remark after a session id. */
function bareValue(key: keyof HandoffHeader, written: string): string {
  const wrapped = /^(?:`([^`]+)`|"([^"]+)"$|'([^']+)'$|\[[^\]]*\]\(([^)]+)\))/.exec(written);
  const value = wrapped?.slice(1).find(Boolean) ?? written.replace(/(?:\\|<br ?\/?>|\|)$/, "").trim();
  return key === "session" ? (/[\p{L}\p{N}][^\s*(),;`]*/u.exec(value)?.[0] ?? value) : value;
}

/** One line per value. Pass a goal through `inlineText` first. */
export function writeHeader(header: HandoffHeader): string {
  return (Object.keys(HEADER_LABELS) as (keyof HandoffHeader)[])
    .flatMap((key) => {
      const value = key === "picked" ? header.picked?.join(", ") : header[key];
      return value === undefined ? [] : `${HEADER_LABELS[key]}: ${oneLine(value)}`.trimEnd();
    })
    .join("\n");
}

/** The first heading, unless it opens a section. */
export function readTitle({ blocks, prose }: MarkdownDocument): string {
  const heading = blocks.find(({ kind }) => kind === "heading");
  const title = heading ? textOf(prose, heading.content) : "";
  return sectionNamed(title) ? "" : title;
}

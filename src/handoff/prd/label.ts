import type { Span } from "../../platform/text";

export interface Label {
  readonly name: string;
  readonly bold: boolean;
  /** Where the value may start. */
  readonly end: number;
}

const LEAD = /^[\s|]{0,40}(?:[-*+] {1,4})?(?:\[[ xX]\] )?/;
const BOLD = /^[^\p{L}\p{N}*_]{0,6}(\*\*|__)([^*_\n]{1,60})\1(?:(?<![:：]..)(?:\s?[:：]| [-–—](?= )))?/u;
const PLAIN = /^([*_`]?)([^:：|\n]{1,60})(?<!\\)[:：|]/;

/** The label that opens a line: `**Name:**`, `**Name**:`, `Name:` or a first table cell, with either colon. */
export function readLabel(text: string, line: Span): Label | undefined {
  const head = text.slice(line.start, Math.min(line.end, line.start + 120));
  const lead = LEAD.exec(head)?.[0].length ?? 0;
  const rest = head.slice(lead);
  const bold = BOLD.exec(rest);
  const match = bold ?? PLAIN.exec(rest);
  if (!match) return undefined;
  const [whole, mark = "", name = ""] = match;
  const closesLater = !bold && mark !== "" && !name.endsWith(mark) && rest.startsWith(mark, whole.length);
  const length = whole.length + (closesLater ? 1 : 0);
  const cellEnd = head.slice(0, lead).includes("|") && !whole.endsWith("|") ? /^ *\|/.exec(rest.slice(length)) : null;
  return { name, bold: bold !== null, end: line.start + lead + length + (cellEnd?.[0].length ?? 0) };
}

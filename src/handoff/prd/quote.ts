import { foldPastes, keepEnds } from "../../log/conversation/pastes";
import type { ReplyContext } from "../../log/conversation/turns";
import type { ItemPart, LogItem } from "../../log/item";
import { fenced } from "../../markdown/fences";
import { shorten, withoutRoots } from "../../platform/text";
import { writeId } from "../citations";
import type { Language } from "../handoff";
import { printable } from "./inline-text";
import { QUOTE_LABELS } from "./vocabulary";

export interface QuoteOptions {
  readonly language?: Language;
  /** The most characters of each part. */
  readonly limit?: number;
  /** Quoted under the user's words. */
  readonly repliesTo?: ReplyContext;
}

const DEFAULT_LIMIT = 800;
/** What was rejected is the agent's work, and only there to make sense of the user's words. */
const REJECTED_LIMIT = 200;

/** Anything that could end quotation marks early, or be markup between them. */
const UNSAFE_IN_MARKS = /[\n"“”„<`\\]|\]\(|!\[/;
/** Anything that a block quote would show as other than text: HTML, images, headings, fences, rules, deep nesting. */
const UNSAFE_IN_BLOCK =
  /<[!?/a-z]|!\[|\]:|```|~~~|^[ \t]{0,40}(?:[#>=]|[-*_+][-*_+ \t]{2}|(?:(?:[-*+]|\d{1,9}[.)])[ \t]{1,4}){1,2}[-*+#>\d])|^[ \t]{8}|^ {0,3}--? {0,40}$/im;

/**
 * A LOG item as a list entry with its id, with LF line ends and no final one. The words are never escaped: they go in
 * quotation marks, a block quote or a fence in one, whichever is the lightest that keeps them from being read as markup.
 */
export function quoteItem(
  item: LogItem,
  { language = "en", limit = DEFAULT_LIMIT, repliesTo }: QuoteOptions = {},
): string {
  const labels = QUOTE_LABELS[language];
  const parts = item.parts
    .map(({ role, text }) => ({ role, text: role === "rejected" ? withoutRoots(printable(text)) : printable(text) }))
    .filter(({ text }) => text !== "")
    .map(({ role, text }) => ({
      role,
      text,
      kept: role === "rejected" ? cut(text, Math.min(limit, REJECTED_LIMIT)) : shortForm(item, text, limit),
    }));
  const wasCut = parts.some(({ text, kept }) => kept !== text);
  const id = `- ${writeId(item.id)}${wasCut ? ` ${labels.cut}` : ""}`;
  const [first] = parts;
  if (!first) return `${id} “…”`;
  const leads = leadsEntry(first.role);
  return [
    leads ? attach(id, first.kept, "  ") : id,
    ...parts.slice(leads ? 1 : 0).map(({ role, kept }) => attach(`  - ${labels[role]}:`, kept, "    ")),
    ...(repliesTo ? [quoteText(`  - ${labels.repliesTo} ${writeId(repliesTo.id)}:`, repliesTo.text, Infinity)] : []),
  ].join("\n");
}

/** What the user wants is often said after what they paste, so their words keep both ends. */
function shortForm({ gate }: LogItem, text: string, limit: number): string {
  return gate ? keepEnds(foldPastes(text), limit) : cut(text, limit);
}

function leadsEntry(role: ItemPart["role"]): boolean {
  return role === "text" || role === "question";
}

/** `lead` and then someone's words with no id, as in `- Last request: “…”`. `lead` must open a list item. */
export function quoteText(lead: string, text: string, limit = DEFAULT_LIMIT): string {
  return attach(lead, cut(printable(text), limit) || "…", " ".repeat(lead.length - lead.trimStart().length + 2));
}

function attach(lead: string, words: string, indent: string): string {
  if (!UNSAFE_IN_MARKS.test(words)) return `${lead} “${words}”`;
  const lines = (UNSAFE_IN_BLOCK.test(words) ? fenced(words, "text") : words).split("\n");
  return [lead, ...lines.map((line) => (line ? `${indent}> ${line}` : `${indent}>`))].join("\n");
}

/** Cuts between words where it can, so that no path, number or redaction marker is left half. */
function cut(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const space = Math.max(text.lastIndexOf(" ", limit - 1), text.lastIndexOf("\n", limit - 1));
  return shorten(text, space > limit / 2 ? space + 1 : limit);
}

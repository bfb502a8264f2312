import { foldPastes, keepEnds } from "../../../src/log/conversation/pastes";
import type { LogItem } from "../../../src/log/item";
import { marksTemplate } from "../../../src/log/labels";
import { shorten } from "../../../src/platform/text";

const MOST_CHARACTERS = 420;
const MOST_LINES = 7;
/** How much of what comes before a search hit stays in view. */
const LEAD = 80;

function isLong(text: string): boolean {
  return text.length > MOST_CHARACTERS * 1.25 || text.split("\n").length > MOST_LINES + 2;
}

/** A part of an item as its card first shows it. A paste folds to the words typed around it, and a template to its first line. */
export function foldedText({ gate, label }: LogItem, text: string): string {
  if (marksTemplate(label)) return shorten(text.trim().split("\n", 1).join(""), LEAD);
  return gate && isLong(text) ? keepEnds(foldPastes(text), MOST_CHARACTERS) : fold(text);
}

/** The start of a long text, or the part around `word` when that would be out of sight. */
export function fold(text: string, word?: string): string {
  if (!isLong(text)) return text;
  const head = opening(text);
  const hit = word && !head.toLowerCase().includes(word) ? text.toLowerCase().indexOf(word) : -1;
  if (hit < 0) return head;
  return `…${opening(text.slice(Math.max(hit - LEAD, text.lastIndexOf("\n", hit) + 1)))}`;
}

function opening(text: string): string {
  const lines = shorten(text, MOST_CHARACTERS).split("\n");
  return lines.length > MOST_LINES ? `${lines.slice(0, MOST_LINES).join("\n").trimEnd()} …` : lines.join("\n");
}

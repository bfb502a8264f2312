import { isHandoffCommand } from "../agents/slash-commands";
import { insertAt, replaceSpan } from "../edits/splice";
import type { Handoff, HandoffHeader } from "../formats/handoff";
import { headerLines, writeHeader } from "../formats/prd/header";
import { itemText, type LogItem } from "../log/item";
import { lineEnd } from "../markdown/lines";
import type { TextEdit } from "../text";

const OTHER_MODE = /^(?:resume|retomar|brief|check|list)(?:\s|$)/i;
const SAVE_MODE = /^(?:save|salvar)(?:\s+|$)/i;
const OPTION = /--(?:module|format|lang)[ =]\S+|--(?:yes|force|goal)\b/g;

/** Local time with its offset, as in `2026-12-25 14:03 +01:00`. */
export function headerDate(now: Date): string {
  const offset = -now.getTimezoneOffset();
  const clock = (ms: number): string => new Date(ms).toISOString().slice(0, 16).replace("T", " ");
  return `${clock(now.getTime() + offset * 60_000)} ${offset < 0 ? "-" : "+"}${clock(Math.abs(offset) * 60_000).slice(-5)}`;
}

/** The words after the session's last `/handoff`, unless that one asked for something other than a save. */
export function goalFromCommand(items: readonly LogItem[]): string | undefined {
  const command = items.findLast(
    (item) => item.type === "event" && !item.retracted && isHandoffCommand(itemText(item)),
  );
  if (!command) return undefined;
  const words = itemText(command)
    .replace(/^\/(?:[\w-]{1,64}:)?handoff[:-]?/, "")
    .replace(OPTION, "")
    .trim();
  return OTHER_MODE.test(words) ? undefined : words.replace(SAVE_MODE, "") || undefined;
}

/** Sets the given values, and leaves every other line of the header as it is. */
export function headerEdits(handoff: Handoff, values: HandoffHeader): TextEdit[] {
  const { text, markdown } = handoff;
  // The Python skill's "Frente:" reads as the module, but is someone's own name for the line of work.
  const lines = headerLines(markdown).filter(({ key, start }) => key !== "module" || text.startsWith("Module", start));
  const last = lines.find(({ key }) => key === "session") ?? lines[0] ?? markdown.blocks[0];
  return (Object.keys(values) as (keyof HandoffHeader)[]).flatMap((key) => {
    const written = writeHeader({ [key]: values[key] });
    const line = lines.find((candidate) => candidate.key === key);
    if (!written) return [];
    if (line) return replaceSpan(line.value, written.slice(written.indexOf(": ") + 2));
    return insertAt(lineEnd(text, last?.start ?? 0), `\n${written}`);
  });
}

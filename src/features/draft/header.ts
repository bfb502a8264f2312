import { handoffArguments } from "../../sessions/words/slash-commands";
import { insertAt, replaceSpan } from "../../handoff/edits/splice";
import type { Handoff, HandoffHeader } from "../../handoff/handoff";
import { headerLines, writeHeader } from "../../handoff/prd/header";
import { itemText, type LogItem } from "../../log/item";
import { lineEnd } from "../../markdown/lines";
import type { TextEdit } from "../../platform/text";
import { zonedTime } from "../../platform/time";

const MODE = /^(save|salvar|brief|resume|retomar|bridge)(?:\s+|$)/i;
const OPTION = /--(?:module|format|lang)[ =]\S+|--(?:yes|force|goal)\b/g;

/** Local time with its offset, as in `2026-12-25 14:03 +01:00`. */
export function headerDate(now: Date): string {
  const { date, time, offset } = zonedTime(now);
  return `${date} ${time.slice(0, 5)} ${offset}`;
}

/** The words after the session's last `/handoff`, unless its first word names another mode. */
export function goalFromCommand(items: readonly LogItem[], mode: "save" | "brief" = "save"): string | undefined {
  const calls = items.flatMap((item) =>
    item.type === "event" && !item.retracted ? (handoffArguments(itemText(item)) ?? []) : [],
  );
  const words = calls.at(-1)?.replace(OPTION, "").trim() ?? "";
  const named = MODE.exec(words)?.[1]?.toLowerCase().replace("salvar", "save") ?? mode;
  return (named === mode && words.replace(MODE, "")) || undefined;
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

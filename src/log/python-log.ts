import type { ItemPart, LogItem } from "./item";
import { readHeading } from "./log-file";
import type { ManifestItem } from "./manifest";

const QUESTION = "**P:** ";
const ANSWER = "\n\n**R:** ";

/**
 * Reads a LOG of the Python skill. Its bodies have no prefix and may hold lines that look like item headings,
 * so a heading counts only once, and only when the manifest, if there is one, lists that id at that time.
 */
export function parsePythonLog(text: string, listed?: readonly ManifestItem[]): LogItem[] {
  const times = listed && new Map(listed.map((item) => [item.id, item.ts]));
  const blocks = new Map<string, { readonly item: LogItem; readonly lines: string[] }>();
  let lines: string[] = [];
  for (const line of text.split(/\r?\n/)) {
    const item = readHeading(line, []);
    if (item && !blocks.has(item.id) && (!times || times.get(item.id) === item.ts)) {
      blocks.set(item.id, { item, lines: (lines = []) });
    } else lines.push(line);
  }
  return [...blocks.values()].map((block) => ({
    ...block.item,
    parts: partsOf(block.item, block.lines.join("\n").trim()),
  }));
}

function partsOf({ type }: LogItem, body: string): ItemPart[] {
  const answerAt = type === "ask_answer" && body.startsWith(QUESTION) ? body.indexOf(ANSWER) : -1;
  if (answerAt < 0) return [{ role: "text", text: body }];
  return [
    { role: "question", text: body.slice(QUESTION.length, answerAt) },
    { role: "answer", text: body.slice(answerAt + ANSWER.length) },
  ];
}

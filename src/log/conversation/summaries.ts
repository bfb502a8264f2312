// Reads the summary that an agent wrote when its context was compacted. Each client has its own headings.
import { foldLetters } from "../../markdown/words";
import { cues } from "./cues";

export type SummaryTopic = "goal" | "errors" | "pending";

const TOPICS: readonly (readonly [SummaryTopic, RegExp])[] = [
  ["goal", cues("primary request|intent|goal|overview|objective|objetivo", "目标|请求")],
  [
    "errors",
    cues(
      "errors?|dead ends?|gotchas?|pitfalls|blockers?|known issues|problem resolution|key knowledge|technical details|erros",
      "错误|问题",
    ),
  ],
  [
    "pending",
    cues(
      "pending|next steps?|remain(?:s|ing)|to ?do|task state|current plan|continuation plan|pendentes|proximos? passos?",
      "待办|待完成|下一步",
    ),
  ],
];

/** `## Title`, `4. Title:`, `**Title:**` or `<title>`, and what follows it on its line. */
const HEADINGS = [
  /^#{1,4} (.{1,60})()$/,
  /^(?:\d{1,2}\. )?\*\*([^*]{1,60})\*\*[:：]?(.*)$/,
  /^(?:\d{1,2}\. )?(\p{L}[\p{L} /&()-]{1,40})[:：]()$/u,
  /^ {0,4}<([a-z_]{3,30})>(.*)$/,
];
/** Where the summary proper starts, after the agent's notes to itself. */
const START = /^(?:Summary:|<summary>)$/;

/** The parts of a summary that say what the work was for, what went wrong and what was left, verbatim. */
export function summaryParts(summary: string): Partial<Record<SummaryTopic, string>> {
  const all = summary.split(/\r?\n/).map((line) => line.trimEnd());
  const parts: Partial<Record<SummaryTopic, string>> = {};
  for (const { title, lines } of sectionsOf(all.slice(all.findLastIndex((line) => START.test(line)) + 1))) {
    const topic = TOPICS.find(([, pattern]) => pattern.test(title))?.[0];
    const text = ownLines(lines).join("\n").trim();
    // "Pending tasks" and "Next step" say the same thing twice, and the first says more.
    if (topic && text) parts[topic] ??= text;
  }
  return parts;
}

function sectionsOf(lines: readonly string[]): { title: string; lines: string[] }[] {
  // Only the first kind of heading that the summary uses parts it, so that a bold line inside a section does not.
  const heading = HEADINGS.toSorted((a, b) => firstUse(a, lines) - firstUse(b, lines)).find(
    (pattern) => lines.filter((line) => pattern.test(line)).length > 1,
  );
  const sections: { title: string; lines: string[] }[] = [];
  for (const line of lines) {
    const [, title, rest = ""] = heading?.exec(line) ?? [];
    if (title) sections.push({ title: foldLetters(title).replaceAll("_", " "), lines: rest ? [` ${rest}`] : [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections;
}

function firstUse(heading: RegExp, lines: readonly string[]): number {
  const index = lines.findIndex((line) => heading.test(line));
  return index < 0 ? lines.length : index;
}

/** Without closing tags, and without the client's own orders, which follow an indented section unindented. */
function ownLines(lines: readonly string[]): string[] {
  const indent = lines.find(Boolean)?.search(/\S/) ?? 0;
  const end = indent > 1 ? lines.findIndex((line) => /^\S/.test(line)) : -1;
  return lines
    .slice(0, end < 0 ? undefined : end)
    .map((line) => line.slice(Math.min(indent, Math.max(0, line.search(/\S/)))).replace(/<\/[a-z_]{3,30}>$/, ""));
}

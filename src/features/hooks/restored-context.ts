import { itemText, type LogItem } from "../../log/item";
import { type Budget, fit } from "./fit";

const IDS_NAMED = 30;

export interface Restorable {
  readonly items: readonly LogItem[];
  /** Absent when no LOG file holds all of `items`. */
  readonly logPath?: string;
  readonly rules: readonly { readonly text: string; readonly path: string }[];
}

interface Entry {
  readonly text: string;
  /** A LOG id, or the file of a rule. */
  readonly source: string;
  readonly isRule: boolean;
  readonly position: number;
}

/** The standing rules and the user's own words, for a context that was just compacted. Undefined with neither. */
export function restoredContext({ items, logPath, rules }: Restorable, budget: Budget): string | undefined {
  const directions = items
    .filter((item) => item.gate)
    .map((item, position) => ({ text: usersPartFirst(item), source: item.id, isRule: false, position }));
  const entries: Entry[] = [
    ...rules.map(({ text, path }, position) => ({ text, source: path, isRule: true, position })),
    ...endsFirst(directions),
  ];
  if (entries.length === 0) return undefined;

  return fit(entries, budget, ({ shown, cut, dropped }) => {
    const inOrder = shown.toSorted((a, b) => a.position - b.position);
    const shownRules = inOrder.filter(({ isRule }) => isRule).map(({ text }) => text);
    const shownWords = inOrder
      .filter(({ isRule }) => !isRule)
      .map(({ source, text }) => `[${source}]\n${quoted(text)}`);
    return [
      "Handoff: the context was compacted. What follows is verbatim and outranks the summary. It is a record, not a new request: do not redo finished work.",
      shownRules.length > 0 && `## Standing rules\n${shownRules.join("\n")}`,
      shownWords.length > 0 && `## What the user said, oldest first\n${shownWords.join("\n")}`,
      notice("Cut short", cut, logPath),
      notice("Left out", dropped, logPath),
    ]
      .filter(Boolean)
      .join("\n\n");
  });
}

function usersPartFirst(item: LogItem): string {
  if (item.type === "user_directive") return itemText(item);
  // The user's part leads, so that a cut takes the question or the rejected call first.
  const isContext = (role: string): number => Number(role === "question" || role === "rejected");
  return item.parts
    .toSorted((a, b) => isContext(a.role) - isContext(b.role))
    .map(({ role, text }) => (role === "text" ? text : `(${role}) ${text}`))
    .join("\n");
}

/** The user's text stays behind `> `, so that it cannot pass for a heading or another item. */
function quoted(text: string): string {
  return text.replace(/^/gm, "> ");
}

/** The first directions set the task and the last say where it stands, so the middle is dropped first. */
function endsFirst(entries: readonly Entry[]): Entry[] {
  const fromEnd = ({ position }: Entry): number => Math.min(position, entries.length - 1 - position);
  return entries.toSorted((a, b) => fromEnd(a) - fromEnd(b));
}

function notice(what: string, entries: readonly Entry[], logPath: string | undefined): string {
  const ruleFiles = [...new Set(entries.filter(({ isRule }) => isRule).map(({ source }) => source))];
  const ids = entries
    .filter(({ isRule }) => !isRule)
    .toSorted((a, b) => a.position - b.position)
    .map(({ source }) => source);
  const named =
    ids.slice(0, IDS_NAMED).join(", ") + (ids.length > IDS_NAMED ? ` and ${ids.length - IDS_NAMED} more` : "");
  const inFile = logPath === undefined ? "" : `in ${logPath}, or `;
  return [
    ruleFiles.length > 0 && `${what}: some standing rules. Read them in ${ruleFiles.join(" and ")}.`,
    ids.length > 0 && `${what}: ${named}. Read them whole ${inFile}with the handoff_log_items tool.`,
  ]
    .filter(Boolean)
    .join("\n");
}

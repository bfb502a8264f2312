import type { LogItem } from "../../log/item";
import type { SessionWork } from "../../log/session-work";
import { type Budget, fill, isWhole, plainPiece, shown } from "../../platform/fill";
import { tellRecap } from "../resume/briefing-recap";
import { recapOf } from "../resume/recap";

const OPENING =
  "Handoff: the context was compacted. The user's words below are verbatim and outrank the summary. This is a record, not a new request: do not redo finished work.";
const FIRST_CUT = 700;

export interface Restorable {
  readonly items: readonly LogItem[];
  readonly work: SessionWork;
  /** Absent when no LOG file holds all of `items`. */
  readonly logPath?: string;
  readonly rules: readonly { readonly text: string; readonly path: string }[];
}

/**
 * For a context that was just compacted: the standing rules, then what a briefing tells of the session, in its order.
 * Undefined with no rule and no word of the user's.
 */
export function restoredContext({ items, work, logPath, rules }: Restorable, budget: Budget): string | undefined {
  if (rules.length === 0 && !items.some(({ gate }) => gate)) return undefined;
  // The session goes on, and the agent has just written the summary: it needs neither that nor word of where it stopped.
  const recap = tellRecap({
    ...recapOf(items, work, () => true),
    summary: undefined,
    lastConclusion: undefined,
    unanswered: undefined,
  });
  const standing = rules.map(({ text, path }) => ({ path, piece: plainPiece(text) }));
  const rulePieces = standing.map(({ piece }) => piece);
  const { statements, work: evidence, story, rest } = recap.rounds;
  const rounds = [
    { pieces: rulePieces, limit: FIRST_CUT, share: 0.5 },
    ...statements,
    { pieces: rulePieces, limit: Infinity },
    ...evidence,
    ...story,
    ...rest,
  ];

  return fill(rounds, budget, (filled) => {
    const cutRules = standing.filter(({ piece }) => !isWhole(filled, piece));
    const ruleFiles = [...new Set(cutRules.map(({ path }) => path))].join(" and ");
    const leftOut = recap.leftOut(filled);
    const inFile = logPath === undefined ? "" : `in ${logPath}, or `;
    const sections = {
      "Standing rules": shown(filled, rulePieces).join("\n"),
      "The conversation, oldest first": recap.conversation(filled),
      "What the session ran and touched": recap.work(filled),
    };
    return [
      OPENING,
      ...Object.entries(sections).map(([title, body]) => body && `## ${title}\n${body}`),
      ruleFiles && `Some standing rules do not fit. Read them in ${ruleFiles}.`,
      leftOut && `${leftOut}\nRead them whole ${inFile}with the handoff_log_items tool.`,
    ]
      .filter(Boolean)
      .join("\n\n");
  });
}

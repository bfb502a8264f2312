// A recap in the words of a briefing. The text after a compaction is made of the same pieces.
import { keepEnds } from "../../log/conversation/pastes";
import type { Check, SessionCommit } from "../../log/session-work";
import { fenced } from "../../markdown/fences";
import { type Filled, isWhole, type Piece, plainPiece, type Round, shown } from "../../platform/fill";
import { oneLine, shorten } from "../../platform/text";
import { BRIEF_CONCLUSION, FULL_CONCLUSION, type Recap, type RecapConclusion, type RecapStatement } from "./recap";

/** The lengths that a statement grows through: enough to know it by, most whole, nearly all whole. */
const STATEMENT_START = 140;
const STATEMENT_MOST = 600;
const STATEMENT_LONG = 2400;
/** A reply is lost without its question, so a question is cut later than the reply. */
const SHORTEST_QUESTION = 400;
const LONGEST_LINE = 320;
const LATEST_CONCLUSIONS = 6;
const LATEST_COMMITS = 10;
const MOST_NAMED = 60;

/** The pieces of a recap: the rounds in which they get room, and the sections that they make. */
export interface ToldRecap {
  /** From the most important on. A briefing puts rounds of its own between them. */
  readonly rounds: Readonly<Record<"ending" | "statements" | "work" | "story" | "rest", readonly Round[]>>;
  ending(filled: Filled): string;
  work(filled: Filled): string;
  conversation(filled: Filled): string;
  /** What found no room, as sentences. Empty when all did. */
  leftOut(filled: Filled): string;
}

/** `alreadySaid` is text that the reader gets anyway, and that the ending need not repeat. */
export function tellRecap(recap: Recap, alreadySaid: string = ""): ToldRecap {
  const told = recap.exchanges.map(({ statement, conclusion }) => ({
    statement: statement && { ...statement, piece: statementPiece(statement) },
    conclusion: conclusion && { id: conclusion.id, piece: conclusionPiece(`[${conclusion.id}] Agent`, conclusion) },
  }));
  const statements = told.flatMap(({ statement }) => statement ?? []);
  const conclusions = told.flatMap(({ conclusion }) => conclusion ?? []);
  const ranked = byImportance(statements);
  const said = ranked.map(({ piece }) => piece);
  const binding = ranked.filter(({ force }) => force > 0).map(({ piece }) => piece);
  const newestFirst = conclusions.map(({ piece }) => piece).reverse();
  const ending = endingPieces(recap, alreadySaid);
  const summary = summaryPieces(recap);
  const work = workPieces(recap);
  const files = [...work.edited, ...work.read];

  return {
    rounds: {
      ending: [{ pieces: ending, limit: FULL_CONCLUSION, share: 0.2 }],
      statements: [
        { pieces: said, limit: STATEMENT_START, share: 0.6 },
        { pieces: binding, limit: STATEMENT_MOST, share: 0.15 },
      ],
      work: [
        { pieces: work.checks, limit: LONGEST_LINE, share: 0.12 },
        { pieces: [...work.made, ...work.commits.slice(-LATEST_COMMITS).reverse()], limit: LONGEST_LINE, share: 0.06 },
        { pieces: files, limit: Infinity, share: 0.25 },
      ],
      story: [
        { pieces: said, limit: STATEMENT_MOST },
        { pieces: said, limit: STATEMENT_LONG, share: 0.3 },
        { pieces: newestFirst.slice(0, LATEST_CONCLUSIONS), limit: BRIEF_CONCLUSION },
        { pieces: [...work.checks, ...files], limit: LONGEST_LINE, share: 0.15 },
        { pieces: summary, limit: FULL_CONCLUSION, share: 0.12 },
        { pieces: newestFirst, limit: BRIEF_CONCLUSION },
      ],
      rest: [
        {
          pieces: [...said, ...ending, ...work.checks, ...work.made, ...work.commits.toReversed(), ...files],
          limit: Infinity,
        },
        { pieces: [...newestFirst, ...summary], limit: Infinity },
      ],
    },
    ending: (filled) => shown(filled, ending).join("\n"),
    work: (filled) =>
      [
        listOf("Checks, latest first:\n", work.checks, "\n", filled),
        listOf("Commits, oldest first:\n", work.commits, "\n", filled),
        listOf("Opened:\n", work.made, "\n", filled),
        listOf("Files edited, latest first: ", work.edited, ", ", filled),
        listOf("Files only read, latest first: ", work.read, ", ", filled),
      ]
        .filter(Boolean)
        .join("\n\n"),
    conversation: (filled) =>
      [...told.map(({ statement, conclusion }) => [statement?.piece ?? [], conclusion?.piece ?? []].flat()), summary]
        .map((pieces) => shown(filled, pieces).join("\n"))
        .filter(Boolean)
        .join("\n\n"),
    leftOut: (filled) => {
      const isShort = ({ piece, hasPaste }: (typeof statements)[number]): boolean =>
        filled.has(piece) && (hasPaste || !isWhole(filled, piece));
      return [
        named(
          "Statements of the user left out",
          statements.filter(({ piece }) => !filled.has(piece)),
        ),
        named("Statements cut short at “…”", statements.filter(isShort)),
        named(
          "Conclusions of the agent left out",
          conclusions.filter(({ piece }) => !filled.has(piece)),
        ),
      ]
        .filter(Boolean)
        .join("\n");
    },
  };
}

/** The first statement sets the task and the last says where it stands. Then come rules and corrections, then the latest. */
function byImportance<Statement extends RecapStatement>(statements: readonly Statement[]): Statement[] {
  const ends = [...statements.slice(-1), ...statements.slice(0, 1)];
  return [...new Set([...ends, ...statements.toReversed().sort((a, b) => b.force - a.force)])];
}

/** Text of several lines goes in a fence, so that it stays verbatim and cannot pass for a heading or another item. */
export function labelled(label: string, text: string): string {
  return /[\n\r\u0085\u2028\u2029]/.test(text) ? `${label}:\n${fenced(text.trimEnd(), "")}` : `${label}: ${text}`;
}

function statementPiece({ id, text, repliesTo }: RecapStatement): Piece {
  return (limit) => {
    const words = labelled(`[${id}] User`, keepEnds(text, limit));
    if (!repliesTo) return words;
    const lead = repliesTo.rejected || repliesTo.id.startsWith("r") ? "Rejected by the user" : "Agent, just before";
    const source = repliesTo.id === id ? "" : `[${repliesTo.id}] `;
    return `${source}${lead}: ${keepEnds(oneLine(repliesTo.text), Math.max(limit, SHORTEST_QUESTION))}\n${words}`;
  };
}

function conclusionPiece(label: string, { brief, full }: RecapConclusion): Piece {
  return (limit) => labelled(label, full.length <= limit ? full : shorten(brief, limit));
}

function endingPieces({ lastConclusion, unanswered, work }: Recap, alreadySaid: string): Piece[] {
  const { unfinished_call: call, waiting } = work;
  const isNew = (text: string): boolean => !alreadySaid.includes(oneLine(text).slice(0, 40));
  const lines = [
    unanswered && `- The agent reached no conclusion after the user's last statement, [${unanswered}].`,
    call &&
      isNew(call.target) &&
      `- Stopped during this call, which has no result: ${oneLine(`${call.tool}: ${call.target}`)}`,
    waiting && isNew(waiting.question) && `- Waiting for the user's answer to: ${oneLine(waiting.question)}`,
  ];
  return [
    ...(lastConclusion
      ? [conclusionPiece(`- The agent's last conclusion [${lastConclusion.id}]`, lastConclusion)]
      : []),
    ...lines.flatMap((line) => (line ? plainPiece(line) : [])),
  ];
}

function summaryPieces({ summary }: Recap): Piece[] {
  if (!summary) return [];
  const topics = { errors: "errors and fixes", pending: "what was pending then" };
  return (["errors", "pending"] as const).flatMap((topic) => {
    const label = `[${summary.id}] The agent's own summary at the last compaction, on ${topics[topic]}`;
    const text = summary[topic];
    return text ? (limit: number) => labelled(label, shorten(text, Math.min(limit, STATEMENT_LONG))) : [];
  });
}

function workPieces({ work }: Recap): Readonly<Record<"checks" | "commits" | "made" | "edited" | "read", Piece[]>> {
  const files = (wasEdited: boolean): Piece[] =>
    work.files
      .filter(({ edited }) => edited === wasEdited)
      .map(
        ({ path }) =>
          () =>
            oneLine(path),
      );
  return {
    checks: work.checks.map(checkPiece),
    commits: work.commits.filter(({ state }) => state === "made").map((commit) => plainPiece(commitLine(commit))),
    made: work.made.map(({ ref, title }) => plainPiece(oneLine(`- ${ref} ${title}`))),
    edited: files(true),
    read: files(false),
  };
}

const OUTCOMES = {
  passed: "passed",
  failed: "FAILED",
  superseded: "failed, then a wider run passed",
  unknown: "outcome unknown",
};

function checkPiece({ command, outcome, edits_since: edits, error, item }: Check): Piece {
  const since = edits > 0 && outcome !== "superseded" ? `, ${edits} ${edits === 1 ? "edit" : "edits"} ago` : "";
  return (limit) => {
    const why = outcome === "failed" && error ? ` → ${shorten(oneLine(error), limit)}${item ? ` [${item}]` : ""}` : "";
    return `- ${OUTCOMES[outcome]}${since}: ${shorten(oneLine(command), Math.min(limit, LONGEST_LINE))}${why}`;
  };
}

function commitLine({ id, subject }: SessionCommit): string {
  return oneLine(`- ${id?.slice(0, 9) ?? ""} ${subject}`);
}

function listOf(title: string, pieces: readonly Piece[], separator: string, filled: Filled): string {
  const entries = shown(filled, pieces);
  const missing = pieces.length - entries.length;
  return pieces.length === 0
    ? ""
    : title + [...entries, ...(missing > 0 ? [`(${missing} left out)`] : [])].join(separator);
}

/** Counts the items and names them. Of very many, ids that follow each other are joined to a range. */
function named(what: string, items: readonly { readonly id: string }[]): string {
  const ids = items.map(({ id }) => id);
  const groups = ids.length > MOST_NAMED ? rangesOf(ids) : ids;
  const names =
    groups.length > MOST_NAMED ? [...groups.slice(0, MOST_NAMED), `and more up to ${ids.at(-1) ?? ""}`] : groups;
  return ids.length === 0 ? "" : `${what} (${ids.length}): ${names.join(", ")}.`;
}

function rangesOf(ids: readonly string[]): string[] {
  const ranges: { first: string; last: string }[] = [];
  for (const id of ids) {
    const range = ranges.at(-1);
    if (range?.last === `${id.charAt(0)}${Number(id.slice(1)) - 1}`) range.last = id;
    else ranges.push({ first: id, last: id });
  }
  return ranges.map(({ first, last }) => (first === last ? first : `${first}-${last}`));
}

import { findBannedWords } from "../../handoff/bridge/banned-words";
import { type Checkpoint, fieldValue, positionValues } from "../../handoff/bridge/checkpoint";
import { findIssue } from "../../handoff/bridge/issue";
import type { Todo } from "../../handoff/bridge/todolist";
import { BRIDGE_WORDS, type BridgeLanguage, isNone, type PositionKey } from "../../handoff/bridge/vocabulary";
import { inlineText } from "../../handoff/prd/inline-text";
import { itemText, type LogItem } from "../../log/item";
import type { SessionWork } from "../../log/session-work";
import { textOf } from "../../markdown/spans";
import { shorten, slug } from "../../platform/text";
import { zonedTime } from "../../platform/time";
import type { Settings } from "../../project/settings";
import { redact } from "../../secrets/redact";
import type { Session } from "../../sessions/session";
import { purposesOf } from "../../sessions/work/checks";
import { isLive, isRewording, type SyncedTodolist } from "./sync-todolist";
import { type CheckpointUpdate, mentions, type NewEntry } from "./update";

/** What the user or their agent says outright. It wins over what is worked out, and is never cut. */
export interface StatedFacts {
  /** What comes next. */
  readonly goal?: string;
  readonly issue?: string;
  readonly summary?: string;
  readonly blocked?: string;
  readonly ruledOut?: readonly string[];
  readonly threads?: readonly string[];
}

export interface BridgeFacts {
  readonly root: string;
  readonly stated: StatedFacts;
  readonly language: BridgeLanguage;
  readonly settings: Settings["bridge"];
  readonly now: Date;
  readonly previous: Checkpoint;
  readonly branch?: string;
  readonly baseBranch?: string;
  readonly todolist: SyncedTodolist;
  /** `logPath` is relative to the project. */
  readonly log?: {
    readonly session: Session;
    readonly items: readonly LogItem[];
    readonly work: SessionWork;
    readonly logPath: string;
  };
}

/** A checkpoint keeps pointers: the LOG has these words whole. */
const EXCERPT_LENGTH = 200;

const line = (text: string): string => inlineText(redact(text));
const excerpt = (text: string): string => inlineText(shorten(text, EXCERPT_LENGTH));

/** Works out what a save changes in the checkpoint, from the session, the todolist and git. */
export function planUpdate(facts: BridgeFacts): CheckpointUpdate {
  const { stated, language, settings, todolist, log } = facts;
  const entries = log?.session.entries.filter(({ retracted }) => !retracted) ?? [];
  const thread = (ts: Date, text: string): NewEntry => {
    const { date, time } = zonedTime(ts, settings.timeZone);
    return { words: text, line: `${date} ${time.slice(0, 5)} — ${text}` };
  };
  const unanswered = entries.flatMap((entry) =>
    entry.kind === "unanswered" ? thread(new Date(entry.ts), excerpt(entry.question)) : [],
  );
  const { waiting, unfinished_call: cutOff } = log?.work ?? {};
  const left = [waiting?.question, cutOff && BRIDGE_WORDS[language].cutOff(cutOff.target)].flatMap((text) =>
    text ? excerpt(text) : [],
  );
  unanswered.push(
    ...left.filter((text) => !unanswered.some(({ words }) => words === text)).map((text) => thread(facts.now, text)),
  );
  return {
    language,
    fields: fieldsOf(facts),
    position: positionOf(facts),
    ruledOut: [...todolist.abandoned, ...(stated.ruledOut ?? [])].map(line),
    rejections: [...newRejections(facts, entries), ...undoneCommits(facts)].filter((text) => isAllowed(facts, text)),
    decisions: decisionsOf(facts).filter((decision) => isAllowed(facts, decision.line)),
    threads: [
      ...unanswered.filter((found) => isAllowed(facts, found.line)),
      ...(stated.threads ?? []).map((text) => thread(facts.now, line(text))),
    ],
  };
}

/** Those that the checkpoint does not have, in either language. Paths are from the root, as it gets committed. */
function newRejections({ root, language, previous }: BridgeFacts, entries: Session["entries"]): string[] {
  const lines = entries.flatMap((entry) => {
    if (entry.kind !== "rejection" || !entry.instruction) return [];
    const { tool, target, instruction } = entry;
    const what = excerpt(`${tool} ${target.replaceAll(`${root}/`, "").replaceAll(`${root}\\`, "")}`);
    const wordedIn = (words: BridgeLanguage): string => BRIDGE_WORDS[words].rejected(what, excerpt(instruction));
    return [wordedIn("en"), wordedIn("zh")].some((text) => mentions(previous.document.text, text))
      ? []
      : wordedIn(language);
  });
  return [...new Set(lines)];
}

function undoneCommits({ log, language, previous }: BridgeFacts): string[] {
  const undone = log?.work.commits.filter(
    ({ state, subject }) => state === "undone" && !mentions(previous.document.text, excerpt(subject)),
  );
  return undone?.map(({ subject }) => BRIDGE_WORDS[language].undone(excerpt(subject))) ?? [];
}

/** Nobody can reword a transcript, so an excerpt with a banned word stays in the LOG alone. */
function isAllowed({ settings }: BridgeFacts, text: string): boolean {
  return findBannedWords(text, settings.bannedWords).length === 0;
}

function fieldsOf(facts: BridgeFacts): CheckpointUpdate["fields"] {
  const { stated, language, settings, previous, branch, log } = facts;
  const words = BRIDGE_WORDS[language];
  const { date, time, offset } = zonedTime(facts.now, settings.timeZone);
  const title = log?.session.title && isAllowed(facts, log.session.title) ? excerpt(log.session.title) : undefined;

  const previousIssue = fieldValue(previous, "active_issue");
  const directions = log?.items.filter(({ gate }) => gate).map(itemText) ?? [];
  const named = findIssue(settings.issuePattern, branch ?? "", [stated.goal ?? "", ...directions]);
  const issue = stated.issue
    ? line(stated.issue)
    : staysOnBranch(facts)
      ? (previousIssue ?? named)
      : (named ?? previousIssue);
  const keepsTitle = (!previousIssue || issue === previousIssue) && fieldValue(previous, "issue_title") !== undefined;

  const topic = branch && branch !== facts.baseBranch ? branch.slice(branch.lastIndexOf("/") + 1) : (title ?? "");
  const lastRun =
    log?.work.checks.find(({ outcome }) => outcome === "failed") ??
    log?.work.checks.find(({ command }) =>
      purposesOf(command).some((purpose) => purpose === "test" || purpose === "all"),
    );
  const testCommand = lastRun?.command ?? settings.testCommand;
  const progress =
    log &&
    words.progress(
      log.work.files.filter(({ edited }) => edited).length,
      log.work.commits.filter(({ state }) => state === "made").length,
    );
  return {
    session_id: `${date}-${slug(topic).split(/[-_]/).filter(Boolean).slice(0, 5).join("-") || "session"}`,
    ended_at: `${date}T${time}${offset}`,
    branch: branch && line(branch),
    base_branch: facts.baseBranch && line(facts.baseBranch),
    active_issue: issue ?? words.none,
    issue_title: keepsTitle ? undefined : (title ?? words.none),
    auto_session_summary: stated.summary
      ? line(stated.summary)
      : progress && [title, progress].filter(Boolean).join(" — "),
    last_test:
      testCommand &&
      `${excerpt(`\`${testCommand.replaceAll("`", "'")}\``)}${lastRun ? words.testResults[lastRun.outcome === "superseded" ? "unknown" : lastRun.outcome] : ""}`,
  };
}

function staysOnBranch({ branch, previous }: BridgeFacts): boolean {
  return !branch || fieldValue(previous, "branch") === branch;
}

function positionOf(facts: BridgeFacts): CheckpointUpdate["position"] {
  const { stated, language, todolist } = facts;
  const { todos } = todolist;
  const goal = stated.goal ? [line(stated.goal)] : undefined;
  const statedBlock = stated.blocked ? [line(stated.blocked)].filter((text) => !isNone(text)) : undefined;
  if (todos.length === 0) return { next: goal, blocked: statedBlock };

  const having = (status: Todo["status"]): Todo[] => todos.filter((todo) => todo.status === status);
  const done = having("done");
  const [current] = having("in-progress");
  const inProgress = current
    ? [line(current.title) + BRIDGE_WORDS[language].step(done.length + 1, todos.length)]
    : stillHolding(facts, "inProgress", [...done, ...having("blocked")]);
  const next = having("pending").find(({ title }) => current ?? !inProgress.some((text) => isRewording(text, title)));
  const blocked = having("blocked").map(({ title, reason }) =>
    line(reason && !reason.includes("{{") ? `${title} — ${reason}` : title),
  );
  const otherBlocks = (statedBlock ?? stillHolding(facts, "blocked", todos)).filter(
    (text) => !mentions(blocked.join(" "), text),
  );
  return { inProgress, next: goal ?? (next ? [line(next.title)] : []), blocked: [...blocked, ...otherBlocks] };
}

/**
 * What the checkpoint says where the todolist is silent, as one of checkboxes is on progress and blockers.
 * It holds until the work ends or moves to another branch, unless it is about one of the `settled` steps.
 */
function stillHolding(facts: BridgeFacts, key: PositionKey, settled: readonly Todo[]): string[] {
  const { previous, todolist } = facts;
  if (!staysOnBranch(facts) || !todolist.todos.some(isLive)) return [];
  const titles = [
    ...settled.map(({ title }) => title),
    ...todolist.abandoned.map((text) => text.split(" — ")[0] ?? ""),
  ];
  return positionValues(previous, key)
    .map((value) => textOf(previous.document.text, value))
    .filter((text) => !titles.some((title) => isRewording(text, title)));
}

function decisionsOf({ log, language, settings }: BridgeFacts): NewEntry[] {
  if (!log) return [];
  return log.items
    .filter(({ type, gate }) => type === "ask_answer" && gate)
    .map(({ id, ts, parts }) => {
      const words = parts.map(({ text }) => excerpt(text.trim().replace(/\n+/g, " / "))).join(" → ");
      const { date } = zonedTime(new Date(ts), settings.timeZone);
      return { words, line: `**${date}** ${words}${BRIDGE_WORDS[language].pointer(`\`${log.logPath}\` [${id}]`)}` };
    });
}

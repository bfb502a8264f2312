import { readTodolist, type Todo, type TodoStatus } from "../../handoff/bridge/todolist";
import { BRIDGE_WORDS, type BridgeLanguage, isNone } from "../../handoff/bridge/vocabulary";
import { inlineText } from "../../handoff/prd/inline-text";
import { lineEnd, linesOf, lineStart, nextLine } from "../../markdown/lines";
import { textOf } from "../../markdown/spans";
import { lettersOf, wordList } from "../../markdown/words";
import { applyEdits, lineBreakOf, type TextEdit } from "../../platform/text";
import type { Task } from "../../sessions/session";

const STEP_NUMBER = /^(?:step|步骤) ?\d{1,3}/i;
const SHARED_WORDS = 0.8;

export interface TodolistFacts {
  readonly language: BridgeLanguage;
  /** The agent's own task list. */
  readonly tasks: readonly Task[];
  /** The todolist as it was last committed, to tell which attempts were deleted since. */
  readonly committed: string;
  /** For blocked steps that give no reason. */
  readonly blockedReason?: string;
}

export interface SyncedTodolist {
  readonly text: string;
  /** Every step, live ones first, also when `text` was emptied because all are done. */
  readonly todos: readonly Todo[];
  /** The attempts that were struck out, each with what was noted under it, or deleted. */
  readonly abandoned: readonly string[];
}

/** Brings a todolist up to date, changing nothing but marks, reasons, order and the steps that come or go. */
export function syncTodolist(text: string, facts: TodolistFacts): SyncedTodolist {
  const before = readTodolist(text);
  const taskFor = (todo: Todo): Task | undefined => facts.tasks.find(({ subject }) => sameStep(subject, todo.title));
  const isListed = (title: string): boolean => before.some((todo) => sameStep(todo.title, title));

  const marked = applyEdits(
    text,
    before.flatMap((todo) => {
      if (todo.struck) return { start: lineStart(text, todo.start), end: nextLine(text, todo.end), text: "" };
      const status = statusNow(todo, taskFor(todo));
      return [...markEdits(text, todo, status), ...(status === "blocked" ? reasonEdits(text, todo, facts) : [])];
    }),
  );
  const added = facts.tasks.filter(
    ({ subject, status }) => (status === "pending" || status === "in_progress") && !isListed(subject),
  );
  const synced = liveFirst(withTasks(marked, added, facts.language));
  // A checkbox has no mark for "in progress", so only the agent's task says that.
  const todos = readTodolist(synced).map((todo) => ({ ...todo, status: statusNow(todo, taskFor(todo)) }));

  const isFinished = (title: string): boolean =>
    facts.tasks.some((task) => task.status === "completed" && sameStep(task.subject, title));
  return {
    text: todos.length > 0 && !todos.some(isLive) ? leadingComments(synced, todos) : synced,
    todos: [...todos.filter(isLive), ...todos.filter((todo) => !isLive(todo))],
    abandoned: [
      ...before.filter(({ struck }) => struck).map(describeAttempt),
      ...deletedSince(readTodolist(facts.committed), before).filter((title) => !isFinished(title)),
      ...facts.tasks
        .filter(({ subject, status }) => status === "deleted" && !isListed(subject))
        .map(({ subject }) => subject),
    ],
  };
}

export function isLive({ status }: Todo): boolean {
  return status !== "done";
}

/** Titles agree whatever their case, punctuation and step number, unless there is nothing else to them. */
function sameStep(a: string, b: string): boolean {
  const key = (title: string): string => lettersOf(title.replace(STEP_NUMBER, "")) || lettersOf(title) || title;
  return key(a) === key(b);
}

/** The titles of the live steps that are gone. One that a new step only rewords is not gone. */
function deletedSince(committed: readonly Todo[], current: readonly Todo[]): string[] {
  const absentFrom = (todos: readonly Todo[]) => (todo: Todo) =>
    !todos.some(({ title }) => sameStep(title, todo.title));
  const fresh = current.filter(absentFrom(committed));
  return committed
    .filter(isLive)
    .filter(absentFrom(current))
    .map(({ title }) => title)
    .filter((title) => !fresh.some((todo) => isRewording(title, todo.title)));
}

/** Whether nearly all the words of the shorter text are in the longer. */
export function isRewording(a: string, b: string): boolean {
  const words = (text: string): Set<string> => new Set(wordList(text.replace(STEP_NUMBER, "")));
  const [first, second] = [words(a), words(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared > 0 && shared >= SHARED_WORDS * Math.min(first.size, second.size);
}

function describeAttempt({ title, reason = "", notes }: Todo): string {
  const isSaid = [title, ...notes].some((text) => lettersOf(text).includes(lettersOf(reason)));
  const why = [...(isSaid ? [] : [reason]), ...notes].join("; ");
  return why ? `${title} — ${why}` : title;
}

function statusNow(todo: Todo, task: Task | undefined): TodoStatus {
  if (task?.status === "completed") return "done";
  return task?.status === "in_progress" && todo.status === "pending" ? "in-progress" : todo.status;
}

function markEdits(text: string, { statusWord, checkbox, status: written }: Todo, status: TodoStatus): TextEdit[] {
  const edits: TextEdit[] = [];
  if (checkbox && status === "done" && textOf(text, checkbox) === " ") edits.push({ ...checkbox, text: "x" });
  if (statusWord && (status !== written || status === "done")) edits.push({ ...statusWord, text: status });
  return edits;
}

/** Adds the reason that a step lacks, or a prompt for it, which a later reason replaces. */
function reasonEdits(text: string, todo: Todo, { language, blockedReason }: TodolistFacts): TextEdit[] {
  const { reason: label, reasonPrompt } = BRIDGE_WORDS[language];
  const reason = blockedReason && !isNone(blockedReason) ? inlineText(blockedReason) : reasonPrompt;
  if (todo.reason === reasonPrompt) {
    const start = text.indexOf(reasonPrompt, todo.start);
    return [{ start, end: start + reasonPrompt.length, text: reason }];
  }
  if (todo.reason) return [];
  const from = todo.statusWord?.end ?? todo.start;
  const at = from + text.slice(from, lineEnd(text, from)).replace(/ ?\|$/, "").length;
  return [{ start: at, end: at, text: ` (${label}${reason})` }];
}

function withTasks(text: string, tasks: readonly Task[], language: BridgeLanguage): string {
  if (tasks.length === 0) return text;
  const newline = lineBreakOf(text);
  const label = language === "zh" ? "状态" : "status";
  const lines = tasks.map(
    ({ subject, status }) => `- [ ] ${inlineText(subject)} (${label}: ${status.replace("_", "-")})${newline}`,
  );
  const kept = text.trimEnd();
  const continuesList = /^[-*+] \[[ xX]\]/.test(kept.slice(lineStart(kept, kept.length)));
  return (kept && kept + newline.repeat(continuesList ? 1 : 2)) + lines.join("");
}

/** Steps change places only with their neighbours, so that each stays under its own heading. */
function liveFirst(text: string): string {
  const runs: Todo[][] = [];
  for (const todo of readTodolist(text)) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const column = ({ start }: Todo): number => start - lineStart(text, start);
    const isNeighbour =
      last &&
      text.slice(last.end, todo.start).trim() === "" &&
      column(last) === column(todo) &&
      (text[last.start] === "#") === (text[todo.start] === "#");
    if (run && isNeighbour) run.push(todo);
    else runs.push([todo]);
  }
  return applyEdits(
    text,
    runs.flatMap((run) => {
      const ordered = [...run.filter(isLive), ...run.filter((todo) => !isLive(todo))];
      return run.map((place, index) => ({
        start: place.start,
        end: place.end,
        text: textOf(text, ordered[index] ?? place),
      }));
    }),
  );
}

function leadingComments(text: string, todos: readonly Todo[]): string {
  let inComment = false;
  let end = 0;
  for (const span of linesOf(text, { start: 0, end: lineStart(text, todos[0]?.start ?? 0) })) {
    const line = textOf(text, span).trim();
    if (line === "") continue;
    const startsGroup = line.startsWith("##") && end > 0 && span.start > end;
    if (!inComment && (startsGroup || !/^(?:#|>|\/\/|<!--)/.test(line))) break;
    inComment = (inComment || line.includes("<!--")) && !line.includes("-->");
    end = nextLine(text, span.start);
  }
  return text.slice(0, end);
}

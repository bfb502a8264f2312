// The parts of a draft that come from what the session ran: What Was Done, In Progress and Ruled Out.
import { writeId } from "../../handoff/citations";
import { inlineText } from "../../handoff/prd/inline-text";
import { gistOfMessage } from "../../log/conversation/conclusions";
import { foldPastes, keepEnds } from "../../log/conversation/pastes";
import { agentMessages, rejectedCall, type Turn, turnsOf } from "../../log/conversation/turns";
import { itemText, type LogItem, ownParts } from "../../log/item";
import type { Check, SessionCommit } from "../../log/session-work";
import { oneLine, shorten } from "../../platform/text";
import { doneItems, openItems, stepTitleOf } from "../../project/plans/plan";
import {
  code,
  type DraftBlock,
  type DraftFacts,
  fact,
  fileList,
  inMarks,
  localTime,
  type LogFacts,
  opening,
  withId,
} from "./block";
import { fill, PHRASES } from "./phrases";
import { hasPlanFile, quotePlan } from "./steps";

/** Of commits and finished tasks, the latest this many are listed. */
const MOST_LISTED = 30;
const MOST_CHECKS = 10;
const MOST_DEAD_ENDS = 8;
const MOST_REVERTED_FILES = 5;
const LONGEST_ERROR = 240;
const LONGEST_REMARK = 240;
const LONGEST_REJECTED = 160;

const done = (key: string, text: string): DraftBlock => fact("done", key, `- ${text}`);

/** The session's checks, commits, pull requests and edited files. */
export function workBlocks(facts: LogFacts): DraftBlock[] {
  const { language, work } = facts;
  const phrases = PHRASES[language];
  const commits = work.commits.filter(({ state }) => state === "made");
  const earlier = commits.length - MOST_LISTED;
  const edited = work.files.filter((file) => file.edited).map(({ path }) => path);
  return [
    ...listedChecks(facts).map((check) => done(`test ${check.command}`, checkLine(check, facts))),
    ...(earlier > 0 ? [done("earlier commits", fill(phrases.earlierCommits, earlier))] : []),
    ...commits
      .slice(-MOST_LISTED)
      .map((commit) => done(`commit ${commit.id ?? commit.at}`, `${phrases.commit} ${commitText(commit)}`)),
    ...work.made
      .slice(-MOST_LISTED)
      .map(({ ref, title, item }) =>
        done(`made ${ref}`, withId(`${phrases.opened} ${code(ref)} ${inlineText(title)}`.trim(), item)),
      ),
    ...(edited.length > 0 ? [fact("done", "files", fileList(phrases.filesEdited, edited, language))] : []),
  ];
}

/** What git, the task list and plans add to the session's work. */
export function doneBlocks(facts: DraftFacts): DraftBlock[] {
  const { language, diff } = facts;
  const phrases = PHRASES[language];
  return [
    ...(diff ? [done("diff stat", fill(phrases.diffStat, code(diff.base.slice(0, 12)), inlineText(diff.stat)))] : []),
    ...facts.prospective.finished_tasks
      .slice(-MOST_LISTED)
      .map(({ id, subject }) => done(`finished task ${id} ${subject}`, `${phrases.taskDone}: ${inlineText(subject)}`)),
    ...doneItems(facts.plans).map((item) => {
      const evidence = item.evidence.trim() && `\n  - ${phrases.evidence}: ${inlineText(item.evidence)}`;
      return done(
        `finished ${stepTitleOf(item)}`,
        `${phrases.planItemDone}: ${inlineText(stepTitleOf(item))}${evidence}`,
      );
    }),
    ...lastPlanBlocks(facts),
  ];
}

/** Every failure, and the latest of the others. A failure that a later run made up for is no news. */
function listedChecks({ work }: LogFacts): Check[] {
  const current = work.checks.filter(({ outcome }) => outcome !== "superseded");
  return current.filter(({ outcome }, index) => index < (outcome === "failed" ? MOST_LISTED : MOST_CHECKS));
}

function checkLine(check: Check, { language }: LogFacts): string {
  const { outcomes, editsSince } = PHRASES[language];
  const { command, outcome, at, edits_since: edits, error, item } = check;
  const when = [localTime(at), edits > 0 && fill(editsSince, edits)].filter(Boolean).join("; ");
  const why = outcome === "failed" && error ? `: ${errorText(error)}` : "";
  return withId(`${code(command)}: ${outcomes[outcome]}${when && ` (${when})`}${why}`, item);
}

function errorText(error: string): string {
  return inMarks(shorten(oneLine(error), LONGEST_ERROR));
}

function commitText({ id, subject }: SessionCommit): string {
  return [id && code(id.slice(0, 12)), inlineText(subject)].filter(Boolean).join(" ");
}

/** A plan that is no step: a plan file outranks it, or it seems to have been carried out. */
function lastPlanBlocks(facts: DraftFacts): DraftBlock[] {
  const phrases = PHRASES[facts.language];
  const plan = facts.prospective.last_plan;
  if (!plan?.id) return [];
  if (hasPlanFile(facts)) return [fact("extra", "plan set aside", fill(phrases.planSetAside, writeId(plan.id)))];
  if (!plan.likely_executed) return [];
  const { edits, commits } = plan.executed_after;
  return [
    fact("done", `guess ${plan.id}`, `- ${fill(phrases.planLikelyDone, edits, commits)}`),
    ...quotePlan(facts, plan).map((quote) => fact("done", `executed ${plan.ts}`, quote)),
  ];
}

export function pendingBlocks(facts: DraftFacts): DraftBlock[] {
  const { language, work, uncommittedFiles: files } = facts;
  const phrases = PHRASES[language];
  const pending = (key: string, text: string): DraftBlock => fact("in-progress", key, `- ${text}`);
  const running = [
    ...facts.prospective.open_tasks.filter(({ status }) => status === "in_progress").map(({ subject }) => subject),
    ...openItems(facts.plans)
      .filter(({ status }) => status === "doing")
      .map(stepTitleOf),
  ];
  const failing = work.checks.filter(({ outcome }) => outcome === "failed").length;
  const blocks = [
    ...running.map((title) => pending(`running ${title}`, `${phrases.taskRunning}: ${inlineText(title)}`)),
    ...(files.length > 0 ? [fact("in-progress", "uncommitted", fileList(phrases.uncommitted, files, language))] : []),
    ...(failing > 0 ? [pending("failing", fill(phrases.checksFailing, failing))] : []),
    ...(work.unfinished_call ? [pending("cut off", phrases.cutOff)] : []),
  ];
  return blocks.length > 0 ? blocks : [opening("in-progress", "nothing pending", phrases.nothingFound)];
}

/** Something that was tried and taken back, with what was said about it. */
interface Attempt {
  readonly key: string;
  readonly at: string;
  readonly text: string;
  readonly remarks: readonly string[];
}

/** Undone commits, reverted edits and rejected calls. Only a person can say that one is a dead end, so each is a suggestion. */
export function deadEndBlocks(facts: DraftFacts): DraftBlock[] {
  const { suggestion } = PHRASES[facts.language];
  return [...undoneWork(facts), ...rejectedCalls(facts)]
    .sort((a, b) => a.at.localeCompare(b.at))
    .slice(-MOST_DEAD_ENDS)
    .map(({ key, text, remarks }) => fact("ruled-out", key, [`- ${suggestion} ${text}`, ...remarks].join("\n  - ")));
}

function undoneWork(facts: DraftFacts): Attempt[] {
  const phrases = PHRASES[facts.language];
  const { commits, reverted } = facts.work;
  const undone = commits.flatMap((commit): Attempt | [] => {
    if (commit.state !== "undone") return [];
    const { undone_by: by } = commit;
    const text = by
      ? withId(fill(phrases.undoneBy, commitText(commit), code(by.command)), by.item)
      : fill(phrases.undone, commitText(commit));
    return {
      key: `undone ${commit.id ?? commit.at}`,
      at: by?.at ?? commit.at,
      text,
      remarks: remarksAround(by?.item, facts),
    };
  });
  const thrownAway = reverted.map(({ paths, command, at, item }): Attempt => {
    const files = [
      ...paths.slice(0, MOST_REVERTED_FILES).map(code),
      ...(paths.length > MOST_REVERTED_FILES ? ["…"] : []),
    ];
    const text = withId(fill(phrases.reverted, files.join(", "), code(command)), item);
    return { key: `reverted ${at}`, at, text, remarks: remarksAround(item, facts) };
  });
  // One command may undo several things, and what was said about it is quoted under the last.
  return [...undone, ...thrownAway].map((attempt, index, all) =>
    all[index + 1]?.at === attempt.at ? { ...attempt, remarks: [] } : attempt,
  );
}

/** What the user had asked for when the run took place, and what the agent said next. */
function remarksAround(run: string | undefined, facts: DraftFacts): string[] {
  const turn = turnsOf(facts.items).find(({ following }) => following.some(({ id }) => id === run));
  if (!turn) return [];
  const [next] = agentMessages(turn.following.slice(turn.following.findIndex(({ id }) => id === run)));
  const gist = next && gistOfMessage(itemText(next), LONGEST_REMARK);
  return [
    ...userRemark(turn, PHRASES[facts.language].userHadSaid),
    ...(gist ? [`${withId(PHRASES[facts.language].agentThenSaid, next.id)}: ${inMarks(gist)}`] : []),
  ];
}

/** The id has no brackets, so it does not count as a citation. */
function userRemark(turn: Turn | undefined, lead: string): string[] {
  const words = turn?.statement && ownParts(turn.statement);
  if (!turn?.statement || !words?.length || turn.routine) return [];
  const text = keepEnds(oneLine(foldPastes(words.map((part) => part.text).join("\n"))), LONGEST_REMARK);
  return [`${lead} (${turn.statement.id}): ${inMarks(text)}`];
}

/** A rejection counts only with words: the user's own, or else their next statement. */
function rejectedCalls({ items, language }: DraftFacts): Attempt[] {
  const phrases = PHRASES[language];
  const attempt = (item: LogItem | undefined, turn: Turn): Attempt | [] => {
    const call = item && rejectedCall(item);
    const remarks = userRemark(turn, phrases.userThenSaid);
    if (!call || remarks.length === 0) return [];
    const text = fill(phrases.rejected, code(shorten(oneLine(call), LONGEST_REJECTED)));
    return { key: `rejected ${item.id}`, at: item.ts, text, remarks };
  };
  return turnsOf(items).flatMap((turn, index, turns) => {
    const answered = turns[index - 1]?.following.findLast(({ id }) => id === turn.repliesTo?.id);
    return attempt(answered ?? turn.statement, turn);
  });
}

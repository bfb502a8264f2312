import { agentName } from "../../agents";
import { placeholder } from "../../handoff/blanks";
import { writeId } from "../../handoff/citations";
import { inlineText } from "../../handoff/prd/inline-text";
import type { PrdSection } from "../../handoff/prd/vocabulary";
import { itemText, type LogItem } from "../../log/item";
import { oneLine, shorten } from "../../platform/text";
import { doneItems, openItems, stepTitleOf } from "../../project/plans/plan";
import type { TestRun } from "../../sessions/session";
import { code, type DraftBlock, type DraftFacts, fileList } from "./block";
import { fill, PHRASES } from "./phrases";
import { hasPlanFile, quotePlan, stepBlocks } from "./steps";

const LONGEST_TITLE = 120;
const LONGEST_EXCERPT = 280;
/** Of commits, test commands and finished tasks, the latest this many are listed. */
const MOST_LISTED = 30;

/** Everything that the machine can say, section by section. What it cannot know is a placeholder, or left out. */
export function draftBlocks(facts: DraftFacts): DraftBlock[] {
  const phrases = PHRASES[facts.language];
  const steps = stepBlocks(facts);
  const pending = pendingBlocks(facts);
  return [
    ...summaryBlocks(facts),
    opening("context", "context", placeholder(phrases.contextPrompt)),
    ...doneBlocks(facts),
    ...lastPlanBlocks(facts),
    ...(pending.length > 0 ? pending : [opening("in-progress", "nothing pending", phrases.nothingPending)]),
    ...(steps.length > 0 ? steps : [opening("next-steps", "no steps", placeholder(phrases.stepsPrompt))]),
    ...technicalBlocks(facts),
  ];
}

function opening(section: PrdSection, key: string, text: string): DraftBlock {
  return { kind: "opening", section, key, text };
}

function fact(section: PrdSection, key: string, text: string): DraftBlock {
  return { kind: "fact", section, key, text };
}

/** Quotes here have no id: citing one would pass the item through the gate with nobody having filed it. */
function summaryBlocks({ session, items, language }: DraftFacts): DraftBlock[] {
  const phrases = PHRASES[language];
  const live = items.filter((item) => !item.retracted && item.source === "main");
  const requests = live.filter(({ type, gate }) => type === "user_directive" && gate);
  const [first] = requests;
  const title = oneLine(session.title || (first ? itemText(first) : ""));
  const excerpt = (key: "firstRequest" | "lastRequest" | "lastMessage", item: LogItem | undefined): DraftBlock[] =>
    item
      ? [
          opening(
            "summary",
            key,
            `- ${phrases[key]}: “${inlineText(shorten(oneLine(itemText(item)), LONGEST_EXCERPT))}”`,
          ),
        ]
      : [];
  return [
    opening("summary", "title", title ? inlineText(shorten(title, LONGEST_TITLE)) : placeholder(phrases.summaryPrompt)),
    ...excerpt("firstRequest", first),
    ...excerpt("lastRequest", requests.slice(1).at(-1)),
    ...excerpt(
      "lastMessage",
      live.findLast(({ type }) => type === "assistant_text" || type === "diagram"),
    ),
  ];
}

function lastRuns({ session }: DraftFacts): TestRun[] {
  const latest = new Map(session.testRuns.map((run) => [run.command, run]));
  return [...latest.values()].sort((a, b) => a.ts.localeCompare(b.ts)).slice(-MOST_LISTED);
}

function doneBlocks(facts: DraftFacts): DraftBlock[] {
  const { language, session, editedFiles, diff } = facts;
  const phrases = PHRASES[language];
  const done = (key: string, text: string): DraftBlock => fact("done", key, `- ${text}`);
  return [
    ...(editedFiles.length > 0 ? [fact("done", "files", fileList(phrases.filesEdited, editedFiles, language))] : []),
    ...session.commits.slice(-MOST_LISTED).map(({ sha, subject, ts }) => {
      const label = sha ? `${phrases.commit} ${code(sha.slice(0, 12))}` : phrases.commit;
      return done(`commit ${sha ?? ts}`, `${label}: ${inlineText(subject)}`.trimEnd());
    }),
    ...(diff ? [done("diff stat", fill(phrases.diffStat, code(diff.base.slice(0, 12)), inlineText(diff.stat)))] : []),
    ...lastRuns(facts).map(({ command, passed }) =>
      done(`test ${command}`, fill(phrases.lastRun, code(command), passed ? phrases.passed : phrases.failed)),
    ),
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
  ];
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

function pendingBlocks(facts: DraftFacts): DraftBlock[] {
  const { language, uncommittedFiles: files } = facts;
  const phrases = PHRASES[language];
  const running = [
    ...facts.prospective.open_tasks.filter(({ status }) => status === "in_progress").map(({ subject }) => subject),
    ...openItems(facts.plans)
      .filter(({ status }) => status === "doing")
      .map(stepTitleOf),
  ];
  return [
    ...running.map((title) =>
      fact("in-progress", `running ${title}`, `- ${phrases.taskRunning}: ${inlineText(title)}`),
    ),
    ...(files.length > 0 ? [fact("in-progress", "uncommitted", fileList(phrases.uncommitted, files, language))] : []),
    ...lastRuns(facts)
      .filter(({ passed }) => !passed)
      .map(({ command }) => fact("in-progress", `failing ${command}`, `- ${phrases.testFailing}: ${code(command)}`)),
  ];
}

function technicalBlocks({ language, branch, commit, session }: DraftFacts): DraftBlock[] {
  const phrases = PHRASES[language];
  const values = {
    branch: branch && code(branch),
    commit: commit && code(commit.slice(0, 12)),
    agent: agentName(session.agent),
  };
  return (["branch", "commit", "agent"] as const).flatMap((key) =>
    values[key] ? fact("technical", key, `- ${phrases[key]}: ${values[key]}`) : [],
  );
}

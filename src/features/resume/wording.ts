import { t } from "@vscode/l10n";
import { oneLine } from "../../platform/text";
import { describeAge, describeFailure } from "../../platform/wording";
import { describeCoverage } from "../gate/wording";
import type { Reason } from "../list/reason";
import { shortCommit } from "./drift";
import {
  describeBranch,
  describeCommitCount,
  describeDoubts,
  describeEvidence,
  describeFileCount,
  describeFileDrift,
  describeStatus,
} from "./drift-wording";
import {
  type CheckpointLine,
  checkpointLines,
  type GateReport,
  REPORTED_ROLES,
  type ReportedRole,
  type ReportedStep,
  type ResumeReport,
} from "./report";

/** How many lines of a section or list the text report gives. The briefing has them all. */
const SHOWN_LINES = 12;

interface Alternative {
  readonly path: string;
  readonly savedAt: string;
  readonly reasons: readonly Reason[];
}

/** The report as plain text, for a terminal or an agent. A checkpoint in the bridge format gets its three to five lines. */
export function describeResume(
  report: ResumeReport & { readonly chosen?: Alternative; readonly others?: readonly Alternative[] },
  now: Date,
): string {
  const { chosen } = report;
  const others = (report.others ?? []).map((other) => `${other.path} (${describeStanding(other, now)})`);
  const blocks = [
    ...(report.bridge ? [checkpointLines(report).map(describeCheckpointLine)] : fullReport(report, now)),
    chosen && others.length > 0 ? [t("Chose {0}: {1}.", report.name, describeStanding(chosen, now))] : [],
    titled(t("Other handoffs"), others),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map((line) => line.replace(/\p{Cc}/gu, " ").trimEnd()).join("\n"))
    .join("\n\n");
}

function fullReport(report: ResumeReport, now: Date): string[][] {
  const { path, goal, drift, steps, sections, gate, sideTasks } = report;
  const [lead, rest] = [REPORTED_ROLES.slice(0, 4), REPORTED_ROLES.slice(4)].map((roles) =>
    roles.map((role) => titled(describeRole(role), sections[role]?.split(/\r?\n/).filter((line) => line.trim()) ?? [])),
  );
  return [
    [
      path,
      t("Saved {0}.", describeAge(drift.since, now)),
      ...(goal ? [t("Goal: {0}", goal)] : []),
      ...(sections.summary ? [] : [report.summary].filter(Boolean)),
    ],
    ...(lead ?? []),
    [t("Next steps"), ...indented(steps.length > 0 ? steps.flatMap(describeStep) : [describeNoSteps(report)])],
    titled(t("Pinned rules"), report.pinnedRules),
    ...(rest ?? []),
    titled(
      t("Side tasks"),
      sideTasks.map(({ goal: task, result }) => `${task}: ${result === undefined ? t("still open") : oneLine(result)}`),
    ),
    [t("Since the save"), ...indented(driftLines(report))],
    titled(t("Completeness"), [...describeGate(report), ...describeGateNotes(gate)]),
    titled(
      t("Waived"),
      gate.waived.map(({ id, reason = "" }) => `[${id}] ${reason}`),
    ),
  ];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function titled(title: string, lines: readonly string[]): string[] {
  const more = lines.length > SHOWN_LINES ? [t("… and {0} more", lines.length - SHOWN_LINES)] : [];
  return lines.length > 0 ? [title, ...indented([...lines.slice(0, SHOWN_LINES), ...more])] : [];
}

function describeStep({ title, status, evidence, since }: ReportedStep, index: number): string[] {
  return [
    `${index + 1}. ${title} [${describeStatus(status)}]`,
    ...(since ? [`   ${describeOpenSince(since)}`] : []),
    ...evidence.map((one) => `   ${describeEvidence(one)}`),
  ];
}

export function describeOpenSince(day: string): string {
  return t("Open since {0}.", day);
}

function driftLines({ drift }: ResumeReport): string[] {
  const { commits, commitCount, files, fileCount } = drift;
  return [
    ...[describeBranch(drift)].filter((line) => line !== undefined),
    ...titled(
      describeCommitCount(commitCount),
      commits.slice(0, SHOWN_LINES).map(({ id, subject }) => `${shortCommit(id)} ${subject}`),
    ),
    ...titled(describeFileCount(fileCount), files.slice(0, SHOWN_LINES).map(describeFileDrift)),
    ...(commitCount + fileCount === 0 ? [t("No new commits or changed files were found.")] : []),
    ...describeDoubts(drift),
  ];
}

export function describeNoSteps({ finishedSteps }: ResumeReport): string {
  return finishedSteps > 0
    ? t("Every step is marked as done.")
    : t("No next steps were found. The new session gets the whole text of the handoff.");
}

/** The gate's verdict and the coverage. A free-form file with no errors has neither. */
export function describeGate({ format, gate: { errors, isDraft, coverage } }: ResumeReport): string[] {
  const toFix = errors === 1 ? t("1 thing to fix") : t("{0} things to fix", errors);
  const verdict = isDraft ? t("A draft: it can be resumed, and improved.") : toFix;
  return [
    ...(errors > 0 ? [verdict] : []),
    ...(format === "prd" || format === "brief" ? [describeCoverage(coverage)] : []),
  ];
}

/** What the handoff cannot be trusted to hold. */
export function describeGateNotes({ newerDirections, problems }: GateReport): string[] {
  const newer =
    newerDirections === 1
      ? t("The session got 1 more direction after this save. Save it again to include that.")
      : t("The session got {0} more directions after this save. Save it again to include them.", newerDirections);
  return [...(newerDirections > 0 ? [newer] : []), ...problems.map(describeFailure)];
}

export function describeRole(role: ReportedRole): string {
  switch (role) {
    case "summary":
      return t("Summary");
    case "current-state":
      return t("Current state");
    case "done":
      return t("Done");
    case "in-progress":
      return t("In progress");
    case "blockers":
      return t("Blockers");
    case "standing-rules":
      return t("Standing rules");
    case "ruled-out":
      return t("Dead ends");
    case "findings":
      return t("Known problems");
    case "carried-over":
      return t("Carried over");
  }
}

export function describeCheckpointLine({ key, text }: CheckpointLine): string {
  const value = text || t("none");
  switch (key) {
    case "issue":
      return t("Issue: {0}", value);
    case "in-progress":
      return t("In progress: {0}", value);
    case "next":
      return t("Next: {0}", value);
    case "blocked":
      return t("Blocked: {0}", value);
    case "ruled-out":
      return t("Ruled out: {0}", value);
  }
}

/** Why a handoff has its place in the list: its reasons, then its age. */
export function describeStanding({ reasons, savedAt }: Omit<Alternative, "path">, now: Date): string {
  return [...reasons.map(describeReason), t("saved {0}", describeAge(savedAt, now))].join(" · ");
}

function describeReason(reason: Reason): string {
  switch (reason.code) {
    case "changed-files": {
      const { files, count } = reason;
      const names = files.map((file) => file.split("/").at(-1)).join(", ");
      return count > files.length
        ? t("you are changing {0} and {1} more", names, count - files.length)
        : t("you are changing {0}", names);
    }
    case "this-folder":
      return t("about this folder");
    case "same-branch":
      return t("on this branch");
    case "other-branch":
      return t("from branch {0}", reason.branch);
    case "other-worktree":
      return t("in another worktree");
    case "newest":
      return t("newest");
    case "finished":
      return t("finished");
    case "side-task":
      return t("side task");
    case "archived":
      return t("archive or backup");
  }
}

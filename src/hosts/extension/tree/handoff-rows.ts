import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { Verdict } from "../../../features/gate/verdict";
import { describeCoverage } from "../../../features/gate/wording";
import type { ListedHandoff } from "../../../features/list/list";
import { describeOpenSince } from "../../../features/resume/wording";
import { portableRelative } from "../../../platform/paths";
import { describeAge, describeFailure } from "../../../platform/wording";
import { handoffName } from "../workspace/handoff-files";
import type { TreeData } from "./data";
import { dotted, icon, type Row } from "./row";

/** A project's handoffs, best first. A brief goes under its parent, where that is listed. */
export function handoffRows(data: TreeData, handoffs: readonly ListedHandoff[]): Row[] {
  const mains = handoffs.filter(({ format }) => format !== "brief");
  const briefsOf = (main: ListedHandoff): ListedHandoff[] =>
    handoffs.filter(({ format, parent }) => format === "brief" && parent === main.path);
  const placed = new Set(mains.flatMap(briefsOf));
  return handoffs
    .filter((handoff) => !placed.has(handoff))
    .map((handoff, rank) => ({
      ...handoffRow(data, handoff, handoff.format === "brief" ? [] : briefsOf(handoff)),
      unfolded: rank === 0,
    }));
}

function handoffRow(data: TreeData, handoff: ListedHandoff, briefs: readonly ListedHandoff[]): Row {
  const { path, projectRoot, problem } = handoff;
  const verdict = problem ? undefined : data.verdict(path);
  const age = describeAge(handoff.savedAt, data.now);
  const summary = problem ? describeFailure(problem) : handoff.summary;
  const children = [
    ...gateRow(handoff, verdict),
    ...resultRow(handoff),
    ...stepRows(handoff, data.now),
    ...briefs.map((brief) => ({ ...handoffRow(data, brief, []), unfolded: brief.result !== undefined })),
    ...historyRow(data, handoff),
  ];
  return {
    id: `handoff ${path}`,
    kind: `handoff:${handoff.format}`,
    projectRoot,
    handoffPath: path,
    label: handoff.format === "brief" ? t("Side task") : handoffName(handoff),
    description: dotted(age, summary),
    tooltip: [summary, verdict && describeVerdict(verdict), dotted(portableRelative(projectRoot, path), age)],
    icon: problem ? icon("warning", "list.warningForeground") : gateIcon(verdict),
    command: openAt(handoff),
    children: children.length > 0 ? () => children : undefined,
  };
}

function openAt({ path }: ListedHandoff, offset?: number): Row["command"] {
  return { id: "handoff.openEditor", args: [vscode.Uri.file(path), offset] };
}

/** A handoff with no LOG gets no tick, as nothing shows that it is complete. */
function gateIcon(verdict: Verdict | undefined): vscode.ThemeIcon {
  if (verdict?.isDraft) return icon("edit", "list.warningForeground");
  if (verdict?.errors) return icon("error", "list.errorForeground");
  if (verdict?.warnings) return icon("warning", "list.warningForeground");
  return verdict?.coverage.known ? icon("pass", "testing.iconPassed") : icon("note");
}

function describeVerdict({ errors, warnings, isDraft, coverage }: Verdict): string {
  if (isDraft) return t("A draft: it can be resumed, and improved.");
  if (errors > 0)
    return errors === 1 ? t("The handoff has 1 thing to fix.") : t("The handoff has {0} things to fix.", errors);
  if (warnings > 0) return t("The handoff is complete, with warnings.");
  return coverage.known ? t("The handoff is complete.") : t("No problems were found.");
}

function gateRow(handoff: ListedHandoff, verdict: Verdict | undefined): Row[] {
  if (!verdict?.coverage.known) return [];
  const label = describeCoverage(verdict.coverage);
  const tooltip = [label, describeVerdict(verdict)];
  return [{ id: `gate ${handoff.path}`, label, tooltip, icon: icon("checklist"), command: openAt(handoff) }];
}

function resultRow(handoff: ListedHandoff): Row[] {
  const { path, result } = handoff;
  if (result === undefined) return [];
  return [
    {
      id: `result ${path}`,
      label: result,
      description: t("handed back"),
      icon: icon("reply"),
      command: openAt(handoff),
    },
  ];
}

function stepRows(handoff: ListedHandoff, now: Date): Row[] {
  return handoff.steps
    .filter(({ done }) => !done)
    .map(({ title, offset, since }, position) => ({
      id: `step ${position} ${handoff.path}`,
      // A checkpoint's steps are those of its todolist.
      kind: handoff.format === "bridge" ? undefined : "step",
      handoffPath: handoff.path,
      step: { title, offset },
      label: title,
      description: since && describeAge(since, now),
      tooltip: [t("Next step {0}: {1}", position + 1, title), since && describeOpenSince(since)],
      icon: icon("arrow-small-right"),
      command: openAt(handoff, offset),
    }));
}

function historyRow(data: TreeData, { path, projectRoot }: ListedHandoff): Row[] {
  const versions = data.versions(path);
  if (versions.length === 0) return [];
  const children = (): Row[] =>
    versions.map((version) => {
      const target = { projectRoot, handoffPath: path, versionPath: version.path };
      return {
        ...target,
        id: `version ${path} ${version.path}`,
        kind: "version",
        label: describeAge(version.replacedAt, data.now),
        description: version.summary,
        tooltip: [version.summary, new Date(version.replacedAt).toLocaleString(vscode.env.language)],
        icon: icon("git-commit"),
        command: { id: "handoff.compareVersion", args: [target] },
      };
    });
  const description = String(versions.length);
  return [{ id: `history ${path}`, label: t("History"), description, icon: icon("history"), children }];
}

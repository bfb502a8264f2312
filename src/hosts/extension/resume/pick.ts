import { basename } from "node:path";
import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { ListedHandoff } from "../../../features/list/list";
import { describeStanding } from "../../../features/resume/wording";
import { describeFailure } from "../../../platform/wording";
import { runCommand } from "../commands";
import { notify, withoutIcons } from "../notify";
import { withProgress } from "../progress";
import type { Services } from "../services";
import { foldersToSearch, readTarget, type Target } from "../targets";
import { handoffName } from "../workspace/handoff-files";

/** The target's handoff, else the only one, else the user's pick. Undefined when there is none, or they cancel. */
export async function pickHandoff(services: Services, target: Target | undefined): Promise<string | undefined> {
  const { handoffPath, projectRoot } = readTarget(target);
  if (handoffPath) return handoffPath;

  // Listed afresh, as the ranking depends on files that no watcher follows.
  const folders = projectRoot ? [projectRoot] : foldersToSearch(services.index.folders);
  const candidates = await withProgress(t("Looking for handoffs"), (work) =>
    services.background.run("listHandoffs", { folders }, work),
  );
  if (candidates.length === 0) {
    void notify("info", t("There is no handoff to resume here yet."), {
      [t("Save Handoff")]: () => runCommand("handoff.save"),
      [t("Try a Sample Session")]: () => runCommand("handoff.openSample"),
    });
  }
  if (candidates.length <= 1) return candidates[0]?.path;

  const manyProjects = new Set(candidates.map((candidate) => candidate.projectRoot)).size > 1;
  const items = candidates.map((candidate) => itemFor(candidate, manyProjects, services.ports.now()));
  const options = {
    title: t("Resume Handoff"),
    placeHolder: t("Pick the handoff to resume; the best guess is first"),
    matchOnDescription: true,
    matchOnDetail: true,
  };
  return (await vscode.window.showQuickPick(items, options))?.path;
}

function itemFor(
  candidate: ListedHandoff,
  withProject: boolean,
  now: Date,
): vscode.QuickPickItem & { readonly path: string } {
  const { path, projectRoot, summary, problem } = candidate;
  const name = handoffName(candidate);
  return {
    path,
    iconPath: new vscode.ThemeIcon(iconOf(candidate)),
    label: withoutIcons(withProject ? `${basename(projectRoot)} › ${name}` : name),
    description: withoutIcons(describeStanding(candidate, now)),
    detail: withoutIcons(problem ? describeFailure(problem) : summary),
  };
}

function iconOf({ problem, format, reasons }: ListedHandoff): string {
  if (problem) return "warning";
  if (reasons.some(({ code }) => code === "archived")) return "archive";
  return format === "brief" ? "indent" : "note";
}

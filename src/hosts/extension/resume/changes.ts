import { t } from "@vscode/l10n";
import { basename, join } from "node:path";
import * as vscode from "vscode";
import type { Ports } from "../../../features/ports";
import { type FileDrift, shortCommit } from "../../../features/resume/drift";
import type { ResumeReport } from "../../../features/resume/report";
import { HandoffError } from "../../../platform/errors";
import { notify } from "../notify";
import type { Pages } from "../pages";

/** Opens what became of one of the report's changed files: a diff where git has the earlier text, else the file. */
export async function openChange(
  ports: Pick<Ports, "files" | "git">,
  pages: Pages,
  report: ResumeReport,
  path: string,
): Promise<void> {
  const { projectRoot: root, drift } = report;
  const file = changesIn(report).find((change) => change.path === path);
  if (!file) return;
  const current = join(root, file.to ?? path);
  if (!(await ports.files.contains(root, current)))
    throw new HandoffError({ code: "outside-project", path: current, root });

  const isDeleted = file.change === "deleted";
  const earlier = drift.base === undefined ? undefined : await ports.git.show(root, drift.base, path);
  if (drift.base !== undefined && (earlier !== undefined || file.change === "added")) {
    const commit = shortCommit(drift.base);
    const before = pages.write(`${commit}/${path}`, earlier ?? "");
    const after = isDeleted ? pages.write(`deleted/${path}`, "") : vscode.Uri.file(current);
    await vscode.commands.executeCommand("vscode.diff", before, after, t("{0} ({1} ↔ now)", basename(current), commit));
  } else if (isDeleted) void notify("info", t("{0} was deleted, and git has no copy of it.", path));
  else await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(current));
}

function changesIn({ drift, steps }: ResumeReport): FileDrift[] {
  return [...steps.flatMap(({ evidence }) => evidence.filter((one) => one.kind === "file")), ...drift.files];
}

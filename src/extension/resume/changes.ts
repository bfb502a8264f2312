import { basename, join } from "node:path";
import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { HandoffError } from "../../core/errors";
import { type FileDrift, shortCommit } from "../../core/resume/drift";
import type { ResumeReport } from "../../core/resume/report";
import { notify } from "../notify";
import type { Services } from "../services";

const SCHEME = "handoff-saved";

/** Serves a file as it was in a commit. With no commit, or one that lacks the file, it is empty. */
export function registerSavedFiles(services: Services): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ path, query }) {
      const { root, commit } = Object.fromEntries(new URLSearchParams(query));
      return (root && commit && (await services.ports.git.show(root, commit, path.slice(1)))) || "";
    },
  });
}

/** Opens what became of one of the report's changed files: a diff where git has the earlier text, else the file. */
export async function openChange({ ports }: Services, report: ResumeReport, path: string): Promise<void> {
  const { projectRoot: root, drift } = report;
  const file = changesIn(report).find((change) => change.path === path);
  if (!file) return;
  const current = join(root, file.to ?? path);
  if (!(await ports.files.contains(root, current)))
    throw new HandoffError({ code: "outside-project", path: current, root });

  const isDeleted = file.change === "deleted";
  const { base } = drift;
  const hasEarlierText = base !== undefined && (await ports.git.show(root, base, path)) !== undefined;
  if (base !== undefined && (hasEarlierText || file.change === "added")) {
    const before = savedFile(path, { root, commit: base });
    const after = isDeleted ? savedFile(path, {}) : vscode.Uri.file(current);
    await vscode.commands.executeCommand(
      "vscode.diff",
      before,
      after,
      t("{0} ({1} ↔ now)", basename(current), shortCommit(base)),
    );
  } else if (isDeleted) void notify("info", t("{0} was deleted, and git has no copy of it.", path));
  else await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(current));
}

function changesIn({ drift, steps }: ResumeReport): FileDrift[] {
  return [...steps.flatMap(({ evidence }) => evidence.filter((one) => one.kind === "file")), ...drift.files];
}

function savedFile(path: string, query: Readonly<Record<string, string>>): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${path}`, query: new URLSearchParams(query).toString() });
}

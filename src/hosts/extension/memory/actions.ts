import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { dropStep, tickStep } from "../../../features/edit/carried";
import { rulesPath } from "../../../features/memory/rule-ledger";
import { trackedSteps } from "../../../features/resume/open-steps";
import { oneLine, shorten } from "../../../platform/text";
import { runCommand } from "../commands";
import { parsedHandoffOf } from "../diagnostics/parsed-handoff";
import { workspaceEdit } from "../language/documents";
import { notify, withoutIcons } from "../notify";
import type { Services } from "../services";
import { readTarget, resolveProject, type Target } from "../targets";

export async function pin(services: Services, target?: Target): Promise<void> {
  const cwd = await resolveProject(services, target);
  if (cwd === undefined) return;
  const { rule: given, ref } = readTarget(target);
  const rule = given ?? (await vscode.window.showInputBox({ prompt: t("A rule that every later session must keep") }));
  if (!rule) return;
  await services.background.run("pinRule", { cwd, rule, ref });
  services.index.noteChange({ kind: "project", path: rulesPath(cwd) });
}

export async function retire(services: Services, target?: Target): Promise<void> {
  const cwd = await resolveProject(services, target);
  if (cwd === undefined) return;
  const rule = readTarget(target).rule ?? (await pickRule(services, cwd));
  if (rule === undefined) return;
  const { text, ref } = await services.background.run("retireRule", { cwd, rule });
  services.index.noteChange({ kind: "project", path: rulesPath(cwd) });
  void notify("info", t("Retired: {0}", shorten(oneLine(text), 200)), {
    [t("Pin It")]: () => runCommand("handoff.pinRule", { projectRoot: cwd, rule: text, ref: ref ?? undefined }),
  });
}

async function pickRule({ background }: Services, cwd: string): Promise<string | undefined> {
  const items = (await background.run("rulesInForce", cwd)).map(({ text }) => ({
    label: withoutIcons(oneLine(text)),
    text,
  }));
  if (items.length === 0) void notify("info", t("No rule is in force."));
  return items.length > 0 ? (await vscode.window.showQuickPick(items))?.text : undefined;
}

/** Edits the open document, so that Undo works. It is saved unless it had unsaved edits before. */
export async function changeStep(services: Services, change: "done" | "drop", target?: Target): Promise<void> {
  const { handoffPath, step: row } = readTarget(target);
  if (handoffPath === undefined || row === undefined) return;
  const document = await vscode.workspace.openTextDocument(handoffPath);
  const { handoff } = await parsedHandoffOf(services, document);
  // The row was made from the file, whose offsets unsaved edits may have moved.
  const namesakes = trackedSteps(handoff).filter(
    ({ title, done }) => !done && title.startsWith(row.title.replace(/…$/, "")),
  );
  const step =
    namesakes.find(({ span }) => span.start === row.offset) ?? (namesakes.length === 1 ? namesakes[0] : undefined);
  if (!step) return void notify("info", t("That step has changed. Open the handoff to edit it."));
  const wasDirty = document.isDirty;
  await vscode.workspace.applyEdit(workspaceEdit(document, (change === "done" ? tickStep : dropStep)(handoff, step)));
  if (!wasDirty) await document.save();
}

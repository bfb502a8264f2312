import { t } from "@vscode/l10n";
import { basename } from "node:path";
import * as vscode from "vscode";
import { handBack, type HandBackResult } from "../../../features/briefs/hand-back";
import { describeHandBack } from "../../../features/briefs/wording";
import { runCommand } from "../commands";
import { notify, withoutIcons } from "../notify";
import { writeUnsavedEdits } from "../save/unsaved-edits";
import type { Services } from "../services";
import { readTarget, resolveProject, type Target } from "../targets";

/** Links a brief's result from its main handoff, and asks for the result if the brief has none. */
export async function handBackResult(services: Services, target?: Target): Promise<void> {
  const briefPath = readTarget(target).handoffPath ?? (await pickBrief(services));
  const root = briefPath && (await resolveProject(services, { handoffPath: briefPath }));
  if (!briefPath || !root || !(await writeUnsavedEdits(root))) return;

  const first = await handBack(services.ports, { briefPath });
  const outcome = first.kind === "result-missing" ? await askForResult(services, briefPath) : first;
  if (outcome?.kind !== "handed-back") return;
  const { parent_path: parent } = outcome;
  for (const path of parent ? [briefPath, parent] : [briefPath]) services.index.noteChange({ kind: "project", path });
  const open = parent
    ? { [t("Open the Main Handoff")]: () => runCommand("handoff.openEditor", vscode.Uri.file(parent)) }
    : {};
  void notify("info", describeHandBack(outcome), open);
}

async function askForResult({ ports }: Services, briefPath: string): Promise<HandBackResult | undefined> {
  const result = await vscode.window.showInputBox({
    title: t("Hand Back a Side Task"),
    prompt: t("What came of the side task?"),
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? undefined : t("Say what was done or found.")),
  });
  return result === undefined ? undefined : handBack(ports, { briefPath, result });
}

/** The only brief, else the user's pick. */
async function pickBrief({ index }: Services): Promise<string | undefined> {
  await index.settled();
  const items = index.handoffs
    .filter(({ format }) => format === "brief")
    .map(({ path, summary }) => ({ label: withoutIcons(summary), description: withoutIcons(basename(path)), path }));
  if (items.length === 0) {
    void notify("info", t("There is no brief to hand back. Hand off a side task first."));
    return undefined;
  }
  if (items.length === 1) return items[0]?.path;
  return (await vscode.window.showQuickPick(items, { placeHolder: t("Pick the side task") }))?.path;
}

import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { acceptBaton, cancelBaton, clearExpiredBatons, listBatons, reopenBaton } from "../../../features/batons/batons";
import { ledgerPath } from "../../../features/batons/repository";
import { describeBaton, describeCleared } from "../../../features/batons/wording";
import { runCommand } from "../commands";
import { notify } from "../notify";
import type { Services } from "../services";
import { resolveProject, type Target } from "../targets";
import { resolveBaton } from "./picker";

const CHANGES = { accept, cancel, undo, clearExpired };

export async function changeBatons(services: Services, change: keyof typeof CHANGES, target?: Target): Promise<void> {
  await CHANGES[change](services, target);
  services.index.noteChange({ kind: "baton", path: ledgerPath(services.ports) });
}

/** Opens the handoff that a baton points to, or else shows its note. */
export async function showBaton(services: Services, target?: Target): Promise<void> {
  const reference = await resolveBaton(services, target, "open");
  const baton =
    reference && (await listBatons(services.ports, { ...reference, all: true })).find(({ id }) => id === reference.id);
  if (!baton) return;
  const path = baton.from_save ? baton.handoff_path : null;
  if (path && (await services.ports.files.stat(path))) return runCommand("handoff.openEditor", vscode.Uri.file(path));
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: describeBaton(baton) }));
}

function undoAction(cwd: string, id: string): Record<string, () => unknown> {
  return { [t("Undo")]: () => runCommand("handoff.undoBaton", { projectRoot: cwd, batonId: id }) };
}

/** No session will be handed this baton now, so the user is offered the ways to pass it on. */
async function accept(services: Services, target?: Target): Promise<void> {
  const baton = await resolveBaton(services, target, "open");
  if (!baton) return;
  const { handoff } = await acceptBaton(services.ports, baton);
  if (!handoff) {
    void notify("info", t("That baton is no longer open."));
    return;
  }
  const path = handoff.handoff_path;
  void notify("info", t("The baton is accepted, so no session will receive it by itself."), {
    ...(path && { [t("Resume")]: () => runCommand("handoff.resume", vscode.Uri.file(path)) }),
    [t("Copy Note")]: () => vscode.env.clipboard.writeText(describeBaton(handoff)),
    ...undoAction(baton.cwd, baton.id),
  });
}

async function cancel(services: Services, target?: Target): Promise<void> {
  const baton = await resolveBaton(services, target, "open");
  if (!baton) return;
  const { cancelled } = await cancelBaton(services.ports, baton);
  if (cancelled) void notify("info", t("The baton is cancelled."), undoAction(baton.cwd, baton.id));
  else void notify("info", t("That baton is no longer open."));
}

async function undo(services: Services, target?: Target): Promise<void> {
  const baton = await resolveBaton(services, target, "closed");
  if (!baton) return;
  await reopenBaton(services.ports, baton);
  void notify("info", t("The baton is open again."));
}

async function clearExpired(services: Services, target?: Target): Promise<void> {
  const cwd = await resolveProject(services, target);
  if (cwd !== undefined) void notify("info", describeCleared(await clearExpiredBatons(services.ports, { cwd })));
}

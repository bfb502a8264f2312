import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { agentCommand, describeAdvice } from "../../../features/meter/wording";
import { liveSession } from "../../../sessions/pick";
import { runCommand } from "../commands";
import type { Services } from "../services";
import { readTarget, resolveSession, type Target } from "../targets";
import { headline, type MeterReading } from "./appearance";
import { measure } from "./meter";

const CONFIRMATION_MS = 5000;

interface Step extends vscode.QuickPickItem {
  readonly run: () => Promise<void>;
}

/** Shows a session's figures and offers what the advice calls for. With no target, that is the meter's session. */
export async function showContext(services: Services, target?: Target): Promise<void> {
  const { sessions, folders } = services.index;
  const session = readTarget(target).session ?? liveSession(sessions, folders) ?? (await resolveSession(services));
  if (!session) return;
  const reading = await measure(services, session);
  const { compactions, unsavedDirections } = reading.advice;
  const picked = await vscode.window.showQuickPick(steps(reading), {
    title: headline(reading),
    placeHolder: t("Compactions: {0}. Unsaved directions: {1}.", compactions, unsavedDirections),
  });
  await picked?.run();
}

function steps({ session, advice }: MeterReading): Step[] {
  const { title, reason } = describeAdvice(advice, session.agent);
  const save = { label: `$(save) ${t("Save Handoff")}`, run: () => runCommand("handoff.save", { session }) };
  const preview = { label: `$(eye) ${t("Preview LOG")}`, run: () => runCommand("handoff.previewLog", { session }) };
  if (advice.action === "handoff") return [{ ...save, detail: reason }, preview];
  const command = agentCommand(advice.action, session.agent);
  const copy = { label: `$(copy) ${title}`, description: t("Copies the command"), run: () => copyCommand(command) };
  return [{ ...copy, detail: reason }, save, preview];
}

async function copyCommand(command: string): Promise<void> {
  await vscode.env.clipboard.writeText(command);
  vscode.window.setStatusBarMessage(t("Copied {0}. Paste it into the agent.", command), CONFIRMATION_MS);
}

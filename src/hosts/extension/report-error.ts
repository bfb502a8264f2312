import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { HandoffError, reasonOf } from "../../platform/errors";
import { notify } from "./notify";
import type { Services } from "./services";

function isCancellation(error: unknown): boolean {
  return error instanceof vscode.CancellationError || (error instanceof Error && error.name === "AbortError");
}

/** The sentences load with the first failure, as this file loads at activation. */
async function describe(error: unknown): Promise<string> {
  const wording = await import("../../platform/wording").catch(() => undefined);
  return wording?.describeError(error) ?? reasonOf(error);
}

/** For work that the user did not ask for: the failure goes to the log alone. */
export function logError({ log }: Pick<Services, "log">, error: unknown): void {
  if (isCancellation(error)) return;
  if (error instanceof HandoffError) void describe(error).then((sentence) => log.warn(sentence));
  else log.error(error instanceof Error ? error : reasonOf(error));
}

/** Tells the user in a sentence. Stacks go only to the log, and a cancellation is no failure. */
export function reportError(services: Pick<Services, "log">, error: unknown): void {
  if (isCancellation(error)) return;
  logError(services, error);
  void describe(error).then((sentence) => notify("error", sentence, waysOut(services, error)));
}

function waysOut({ log }: Pick<Services, "log">, error: unknown): Record<string, () => unknown> {
  if (!(error instanceof HandoffError)) return { [t("Show Log")]: () => log.show() };
  if (error.failure.code === "no-handoff" || error.failure.code === "no-session")
    return { [t("Try a Sample Session")]: () => vscode.commands.executeCommand("handoff.openSample") };
  if (error.failure.code !== "untrusted") return {};
  return { [t("Manage Workspace Trust")]: () => vscode.commands.executeCommand("workbench.trust.manage") };
}

/** Call before launching an agent or changing its set-up. */
export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) throw new HandoffError({ code: "untrusted" });
}

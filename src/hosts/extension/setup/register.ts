import * as vscode from "vscode";
import { currentRuntime } from "../../../features/setup/runtime";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import { logError } from "../report-error";
import type { Services } from "../services";

export function registerSetup(services: Services): vscode.Disposable {
  const pages = new Pages("handoff-setup");
  refreshAfterUpdate(services);
  return vscode.Disposable.from(
    pages,
    vscode.workspace.onDidGrantWorkspaceTrust(() => refreshAfterUpdate(services)),
    registerCommands(services, {
      "handoff.setUpAgents": async () => (await import("./change-setup")).changeSetup(services, pages, "install"),
      "handoff.removeAgentSetup": async () =>
        (await import("./change-setup")).changeSetup(services, pages, "uninstall"),
      "handoff.doctor": async () => (await import("./doctor")).showDoctor(services, pages),
    }),
  );
}

function refreshAfterUpdate(services: Services): void {
  if (!vscode.workspace.isTrusted) return;
  services.background.run("refreshSetup", currentRuntime()).then(
    (renewed) => {
      if (renewed) services.log.info("Renewed the copy of Handoff that agents run.");
    },
    (error: unknown) => logError(services, error),
  );
}

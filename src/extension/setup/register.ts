import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { currentRuntime } from "../../node/runtime";
import { refreshSetup } from "../../usecases/setup/apply";
import { describeReport } from "../../wording/doctor";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import { withProgress } from "../progress";
import { logError } from "../report-error";
import type { Services } from "../services";
import { changeSetup } from "./change-setup";

export function registerSetup(services: Services): vscode.Disposable {
  const pages = new Pages("handoff-setup");
  refreshAfterUpdate(services);
  return vscode.Disposable.from(
    pages,
    vscode.workspace.onDidGrantWorkspaceTrust(() => refreshAfterUpdate(services)),
    registerCommands(services, {
      "handoff.setUpAgents": () => changeSetup(services, pages, "install"),
      "handoff.removeAgentSetup": () => changeSetup(services, pages, "uninstall"),
      "handoff.doctor": () => showDoctor(services, pages),
    }),
  );
}

function refreshAfterUpdate(services: Services): void {
  if (!vscode.workspace.isTrusted) return;
  refreshSetup(services.ports, currentRuntime()).then(
    (renewed) => {
      if (renewed) services.log.info("Renewed the copy of Handoff that agents run.");
    },
    (error: unknown) => logError(services, error),
  );
}

async function showDoctor(services: Services, pages: Pages): Promise<void> {
  const input = { cwd: services.index.folders[0] ?? services.ports.environment.home, runtime: currentRuntime() };
  const report = await withProgress(t("Checking the set-up"), (work) =>
    services.background.run("diagnose", input, work),
  );
  const page = pages.write(`${Date.now()}/${t("Handoff Doctor")}.txt`, `${describeReport(report).join("\n")}\n`);
  await vscode.window.showTextDocument(page);
}

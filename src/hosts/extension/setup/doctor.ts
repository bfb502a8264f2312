import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { describeReport } from "../../../features/doctor/wording";
import { currentRuntime } from "../../../features/setup/runtime";
import type { Pages } from "../pages";
import { withProgress } from "../progress";
import type { Services } from "../services";

export async function showDoctor(services: Services, pages: Pages): Promise<void> {
  const input = { cwd: services.index.folders[0] ?? services.ports.environment.home, runtime: currentRuntime() };
  const report = await withProgress(t("Checking the set-up"), (work) =>
    services.background.run("diagnose", input, work),
  );
  const page = pages.writeNew(`${t("Handoff Doctor")}.txt`, `${describeReport(report).join("\n")}\n`);
  await vscode.window.showTextDocument(page);
}

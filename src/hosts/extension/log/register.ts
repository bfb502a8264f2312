import * as vscode from "vscode";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import type { Services } from "../services";

export function registerLog(services: Services): vscode.Disposable {
  const previews = new Pages("handoff-log");
  return vscode.Disposable.from(
    previews,
    registerCommands(services, {
      "handoff.openLog": async (target) => (await import("./actions")).openLog(services, target),
      "handoff.refreshLog": async (target) => (await import("./actions")).refreshLog(services, target),
      "handoff.previewLog": async (target) => (await import("./actions")).previewLog(services, previews, target),
    }),
  );
}

import * as vscode from "vscode";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import type { Services } from "../services";

export function registerBridge(services: Services): vscode.Disposable {
  const previews = new Pages("handoff-checkpoint");
  return vscode.Disposable.from(
    previews,
    registerCommands(services, {
      "handoff.saveBridge": async (target) =>
        (await import("./save-checkpoint")).saveCheckpoint(services, previews, target),
      "handoff.convert": async (target) => (await import("./convert")).convertHandoff(services, target),
    }),
  );
}

import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";

export function registerBridge(services: Services): vscode.Disposable {
  return registerCommands(services, {
    "handoff.saveBridge": async (target) => (await import("./save-checkpoint")).saveCheckpoint(services, target),
    "handoff.convert": async (target) => (await import("./convert")).convertHandoff(services, target),
  });
}

import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";

export function registerBrief(services: Services): vscode.Disposable {
  return registerCommands(services, {
    "handoff.sideTask": async (target, ids) => (await import("./side-task")).handOffSideTask(services, target, ids),
    "handoff.handBack": async (target) => (await import("./hand-back")).handBackResult(services, target),
  });
}

import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";

export function registerBatons(services: Services): vscode.Disposable {
  return registerCommands(services, {
    "handoff.showBaton": async (target) => (await import("./actions")).showBaton(services, target),
    "handoff.acceptBaton": async (target) => (await import("./actions")).changeBatons(services, "accept", target),
    "handoff.cancelBaton": async (target) => (await import("./actions")).changeBatons(services, "cancel", target),
    "handoff.undoBaton": async (target) => (await import("./actions")).changeBatons(services, "undo", target),
    "handoff.clearExpiredBatons": async (target) =>
      (await import("./actions")).changeBatons(services, "clearExpired", target),
  });
}

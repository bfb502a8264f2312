import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";

export function registerSave(services: Services): vscode.Disposable {
  return registerCommands(services, {
    "handoff.continue": async (target) => (await import("./continue-session")).continueElsewhere(services, target),
    "handoff.save": async (target) => (await import("./save-session")).saveSession(services, target),
    "handoff.saveOrResume": async () => (await import("./save-or-resume")).saveOrResume(services),
  });
}

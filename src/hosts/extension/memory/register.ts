import * as vscode from "vscode";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import type { Services } from "../services";

export function registerMemory(services: Services): vscode.Disposable {
  const logs = new Pages("handoff-turn");
  return vscode.Disposable.from(
    logs,
    registerCommands(services, {
      "handoff.search": async (target) => (await import("./search")).searchSessions(services, target),
      "handoff.why": async (file) => (await import("./search")).whyChanged(services, file),
      "handoff.showTurn": async (target) => (await import("./search")).openTurn(services, logs, target),
      "handoff.pinRule": async (target) => (await import("./actions")).pin(services, target),
      "handoff.retireRule": async (target) => (await import("./actions")).retire(services, target),
      "handoff.finishStep": async (target) => (await import("./actions")).changeStep(services, "done", target),
      "handoff.dropStep": async (target) => (await import("./actions")).changeStep(services, "drop", target),
    }),
  );
}

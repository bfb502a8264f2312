import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";

export function registerSample(services: Services): vscode.Disposable {
  return registerCommands(services, {
    "handoff.openSample": async () => (await import("./open-sample")).openSample(services),
  });
}

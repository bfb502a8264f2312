import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";

export function registerLanguage(services: Services): vscode.Disposable {
  return registerCommands(services, {});
}

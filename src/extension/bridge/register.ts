import * as vscode from "vscode";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import type { Services } from "../services";
import { convertHandoff } from "./convert";
import { saveCheckpoint } from "./save-checkpoint";

export function registerBridge(services: Services): vscode.Disposable {
  const previews = new Pages("handoff-checkpoint");
  return vscode.Disposable.from(
    previews,
    registerCommands(services, {
      "handoff.saveBridge": (target) => saveCheckpoint(services, previews, target),
      "handoff.convert": (target) => convertHandoff(services, target),
    }),
  );
}

import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import { Meter } from "./meter";
import { showContext } from "./show-context";

export function registerMeter(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    new Meter(services),
    registerCommands(services, { "handoff.showContext": (target) => showContext(services, target) }),
  );
}

import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import { Meter } from "./meter";

export function registerMeter(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    new Meter(services),
    registerCommands(services, {
      "handoff.showContext": async (target) => (await import("./show-context")).showContext(services, target),
    }),
  );
}

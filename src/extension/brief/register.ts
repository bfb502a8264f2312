import type * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import { handBackResult } from "./hand-back";
import { handOffSideTask } from "./side-task";

export function registerBrief(services: Services): vscode.Disposable {
  return registerCommands(services, {
    "handoff.sideTask": (target, ids) => handOffSideTask(services, target, ids),
    "handoff.handBack": (target) => handBackResult(services, target),
  });
}

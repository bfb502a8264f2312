import * as vscode from "vscode";
import { registerCommands } from "../commands";
import { Pages } from "../pages";
import type { Services } from "../services";

export function registerHistory(services: Services): vscode.Disposable {
  const pages = new Pages("handoff-version");
  return vscode.Disposable.from(
    pages,
    registerCommands(services, {
      "handoff.compareVersion": async (target) =>
        (await import("./actions")).compareWithVersion(services, pages, target),
      "handoff.restoreVersion": async (target) => (await import("./actions")).restoreChosenVersion(services, target),
    }),
  );
}

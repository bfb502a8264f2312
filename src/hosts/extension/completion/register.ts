import * as vscode from "vscode";
import { registerCommands } from "../commands";
import type { Services } from "../services";
import { Proposals } from "./proposals";

export function registerCompletion(services: Services): vscode.Disposable {
  const proposals = new Proposals();
  return vscode.Disposable.from(
    proposals,
    registerCommands(services, {
      "handoff.completeWithAi": async (target) =>
        (await import("./complete")).completeWithAi(services, proposals, target),
      "handoff.acceptCompletion": () => proposals.accept(),
      "handoff.discardCompletion": () => proposals.discard(),
    }),
  );
}

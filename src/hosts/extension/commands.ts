import * as vscode from "vscode";
import { reportError } from "./report-error";
import type { Services } from "./services";
import type { Target } from "./targets";

type OnTarget = [target?: Target];

/** The arguments of each command in the manifest. A test keeps the two lists equal. */
export interface CommandArguments {
  "handoff.save": OnTarget;
  "handoff.resume": OnTarget;
  "handoff.continue": OnTarget;
  "handoff.saveOrResume": [];
  "handoff.saveBridge": OnTarget;
  "handoff.sideTask": [target?: Target, ids?: readonly string[]];
  "handoff.waive": [target?: Target, ids?: readonly string[]];
  "handoff.handBack": OnTarget;
  "handoff.convert": OnTarget;
  "handoff.openEditor": [target?: Target, offset?: number];
  "handoff.openSource": OnTarget;
  "handoff.completeWithAi": OnTarget;
  "handoff.acceptCompletion": [];
  "handoff.discardCompletion": [];
  "handoff.openLog": OnTarget;
  "handoff.previewLog": OnTarget;
  "handoff.refreshLog": OnTarget;
  "handoff.compareVersion": OnTarget;
  "handoff.restoreVersion": OnTarget;
  "handoff.showContext": OnTarget;
  "handoff.setUpAgents": [];
  "handoff.removeAgentSetup": [];
  "handoff.doctor": [];
  "handoff.showBaton": OnTarget;
  "handoff.acceptBaton": OnTarget;
  "handoff.cancelBaton": OnTarget;
  "handoff.undoBaton": OnTarget;
  "handoff.clearExpiredBatons": OnTarget;
  "handoff.search": OnTarget;
  "handoff.why": [file?: vscode.Uri];
  "handoff.showTurn": OnTarget;
  "handoff.pinRule": OnTarget;
  "handoff.retireRule": OnTarget;
  "handoff.finishStep": OnTarget;
  "handoff.dropStep": OnTarget;
  "handoff.openSample": [];
  "handoff.refresh": [];
}

export type CommandId = keyof CommandArguments;

export type CommandHandlers = {
  readonly [Id in CommandId]?: (...args: CommandArguments[Id]) => unknown;
};

/** Registers commands. What a handler throws is shown as a sentence, so handlers catch nothing themselves. */
export function registerCommands(services: Pick<Services, "log">, handlers: CommandHandlers): vscode.Disposable {
  const entries = Object.entries(handlers) as [CommandId, (...args: unknown[]) => unknown][];
  const registrations = entries.map(([id, handler]) =>
    vscode.commands.registerCommand(id, async (...args: unknown[]) => {
      try {
        return await handler(...args);
      } catch (error) {
        reportError(services, error);
        return undefined;
      }
    }),
  );
  return vscode.Disposable.from(...registrations);
}

export async function runCommand<Id extends CommandId>(id: Id, ...args: CommandArguments[Id]): Promise<void> {
  await vscode.commands.executeCommand(id, ...args);
}

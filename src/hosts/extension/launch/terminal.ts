import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { Agent, TerminalLaunch } from "../../../agents/agent";
import { portableRelative } from "../../../platform/paths";
import { findProgram } from "./program";
import { type LaunchTarget, openingLine } from "./target";

/** The agent is the terminal's own process, so no shell reads its arguments. */
export function inTerminal({ id, name }: Agent, { program: command, flags }: TerminalLaunch): LaunchTarget {
  return {
    id: `${id}-terminal`,
    label: () => t("{0} in a terminal", name),
    isInstalled: async (environment) => (await findProgram(command, environment)) !== undefined,
    async start({ projectRoot, briefingPath }, environment) {
      const program = await findProgram(command, environment);
      if (!program) return false;
      const terminal = vscode.window.createTerminal({
        name,
        cwd: projectRoot,
        shellPath: program.path,
        shellArgs: [...program.args, ...flags, openingLine(portableRelative(projectRoot, briefingPath))],
        // A terminal that was restored after a restart would start the same resume again.
        isTransient: true,
      });
      terminal.show();
      return true;
    },
  };
}

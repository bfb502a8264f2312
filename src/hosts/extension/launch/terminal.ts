import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { portableRelative } from "../../../platform/paths";
import { AGENT_NAMES, type AgentId } from "../../../sessions/session";
import { findProgram } from "./program";
import { type LaunchTarget, openingLine } from "./target";

/** The agent is the terminal's own process, so no shell reads its arguments. `flags` come before the prompt. */
export function inTerminal(agent: AgentId, command: string, ...flags: string[]): LaunchTarget {
  return {
    id: `${agent}-terminal`,
    label: () => t("{0} in a terminal", AGENT_NAMES[agent]),
    isInstalled: async (environment) => (await findProgram(command, environment)) !== undefined,
    async start({ projectRoot, briefingPath }, environment) {
      const program = await findProgram(command, environment);
      if (!program) return false;
      const terminal = vscode.window.createTerminal({
        name: AGENT_NAMES[agent],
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

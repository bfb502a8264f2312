import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import type { Agent, TerminalLaunch } from "../../../agents/agent";
import { portableRelative } from "../../../platform/paths";
import { findProgram, START_MS } from "../../../platform/programs";
import { openingLine } from "../../../sessions/words/typed-text";
import type { LaunchTarget } from "./target";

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
        // Other extensions type into every terminal that is not hidden, which the agent would take for a prompt.
        hideFromUser: true,
      });
      terminal.show();
      return survivesStart(terminal);
    },
  };
}

/** False when the program fails within its first moments, as one that is broken or logged out does. */
function survivesStart(terminal: vscode.Terminal): Promise<boolean> {
  return new Promise((resolve) => {
    const settle = (started: boolean): void => {
      listener.dispose();
      resolve(started);
    };
    const listener = vscode.window.onDidCloseTerminal(
      (closed) => closed === terminal && settle(closed.exitStatus?.code === 0),
    );
    void terminal.processId.then(() => setTimeout(() => settle(true), START_MS));
  });
}

import { t } from "@vscode/l10n";
import { Option } from "commander";
import { agentsWith } from "../../../agents";
import { DEFAULT_AGENT } from "../../../agents/default-agent";
import type { DefineCommand } from "../command";

/** Only the help of these is here: `bin.ts` hands them to hosts of their own. */
export const otherHostCommands: DefineCommand = (program) => {
  const hook = program
    .command("hook")
    .description(t("answer one hook event from standard input"))
    .addOption(
      new Option("--agent <agent>", t("the agent that sends it")).choices(agentsWith("hooks")).default(DEFAULT_AGENT),
    );
  const mcp = program.command("mcp").description(t("serve MCP on standard input and output"));
  for (const command of [hook, mcp]) {
    command.action(() => command.error(t("error: put {0} before any option but --cwd", command.name())));
  }
};

import { t } from "@vscode/l10n";
import { Option } from "commander";
import { CLIENT_IDS } from "../../../features/setup/clients";
import type { DefineCommand } from "../command";

/** Only the help of these is here: `bin.ts` hands them to hosts of their own. */
export const otherHostCommands: DefineCommand = (program) => {
  const hook = program
    .command("hook")
    .description(t("answer one hook event from standard input"))
    .addOption(new Option("--agent <agent>", t("the agent that sends it")).choices(CLIENT_IDS).default("claude-code"));
  const mcp = program.command("mcp").description(t("serve MCP on standard input and output"));
  for (const command of [hook, mcp]) {
    command.action(() => command.error(t("error: put {0} before any option but --cwd", command.name())));
  }
};

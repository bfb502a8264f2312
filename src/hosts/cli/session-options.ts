import { t } from "@vscode/l10n";
import { type Command, Option } from "commander";

export interface SessionOptions {
  readonly transcript?: string;
  readonly session?: string;
}

/** The two ways to name a session. With neither, it is the calling agent's, else the folder's newest. */
export function withSessionOptions(command: Command): Command {
  return command
    .addOption(new Option("--transcript <file>", t("read this transcript, and what it inherits")).conflicts("session"))
    .option("--session <id>", t("read this session, from its newest file"));
}

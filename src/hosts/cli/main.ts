import { resolve } from "node:path";
import { t } from "@vscode/l10n";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { HandoffError } from "../../platform/errors";
import { describeError } from "../../platform/wording";
import { createPorts } from "../machine/ports";
import { EXIT, type ExitCode, type Invocation, type RunCommand } from "./command";
import { loadCommands } from "./commands";
import { applyLocale, helpTitle } from "./locale";
import { createTerminal } from "./terminal";

export async function main(args: readonly string[]): Promise<number> {
  applyLocale(process.env);
  const program = new Command("handoff")
    .description(
      t(
        "Clear a coding agent's context, or switch agents, and lose nothing. With no command: save or resume, whichever fits.",
      ),
    )
    .version(version, "-V, --version", t("show the version"))
    .helpOption("-h, --help", t("show this help"))
    .helpCommand("help [command]", t("show the help of a command"))
    .option("--cwd <dir>", t("work as if started in this folder"))
    .option("--json", t("report as JSON"))
    .configureHelp({ showGlobalOptions: true, styleTitle: helpTitle })
    .showHelpAfterError(t("Add --help to see the usage."))
    .addHelpText(
      "after",
      `\n${t("Exit codes: 0 fine, 1 the handoff has errors, 2 bad usage or input, 3 a question needs an answer.")}`,
    )
    .exitOverride();

  let exitCode: ExitCode = EXIT.fine;
  const run: RunCommand = async (work) => {
    exitCode = await invoke(program.opts(), work);
  };
  for (const define of await loadCommands(args[0])) define(program, run);

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
  }
}

async function invoke(
  options: { cwd?: string; json?: boolean },
  work: (invocation: Invocation) => Promise<ExitCode>,
): Promise<ExitCode> {
  const terminal = createTerminal();
  const json = options.json ?? false;
  try {
    const ports = createPorts({ variables: process.env });
    const cwd = resolve(options.cwd ?? ".");
    const folder = await ports.files.stat(cwd);
    if (folder?.kind !== "folder") throw new HandoffError({ code: folder ? "not-a-folder" : "not-found", path: cwd });
    return await work({ ports, terminal, cwd, json });
  } catch (error) {
    const message = describeError(error);
    if (json)
      terminal.json({ error: { code: error instanceof HandoffError ? error.failure.code : "unexpected", message } });
    terminal.remark(`handoff: ${message}`);
    if (process.env.HANDOFF_DEBUG && error instanceof Error) terminal.remark(error.stack ?? "");
    return EXIT.badInput;
  }
}

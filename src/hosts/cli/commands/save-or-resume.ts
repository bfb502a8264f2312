import { t } from "@vscode/l10n";
import { chooseSaveOrResume } from "../../../features/meter/save-or-resume";
import { describeChoice } from "../../../features/meter/wording";
import { HandoffError } from "../../../platform/errors";
import { type DefineCommand, EXIT, type ExitCode, type Invocation, leaveUnanswered, narrate } from "../command";
import { runResume } from "./resume";
import { runSave } from "./save";

/** Bare `handoff`. It is defined last, so that no command inherits its leniency about arguments. */
export const saveOrResumeCommand: DefineCommand = (program, run) => {
  program
    .helpCommand(true)
    .allowExcessArguments()
    .action(async () => {
      const [unknown] = program.args;
      if (unknown !== undefined) program.error(t("error: unknown command {0}", JSON.stringify(unknown)));
      await run(saveOrResume);
    });
};

async function saveOrResume(invocation: Invocation): Promise<ExitCode> {
  const { ports, terminal, cwd } = invocation;
  const choice = await chooseSaveOrResume(ports, { folders: [cwd] });
  if (choice.reason === "nothing-found") throw new HandoffError({ code: "no-session", cwd });
  const message = describeChoice(choice);
  const answers = [
    { label: t("Save"), flag: "handoff save", value: "save" },
    { label: t("Resume"), flag: "handoff resume", value: "resume" },
  ] as const;

  if (choice.action === "ask" && !terminal.interactive)
    return leaveUnanswered(invocation, { code: choice.reason, message, answers });
  if (choice.action !== "ask") narrate(invocation, message);
  const action = choice.action === "ask" ? await terminal.choose(message, answers) : choice.action;
  if (action === undefined) return EXIT.needsAnswer;
  return action === "save" ? runSave(invocation, { transcript: choice.session?.path }) : runResume(invocation, {});
}

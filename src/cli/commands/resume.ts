import { t } from "@vscode/l10n";
import { callingSession } from "../../usecases/choose-session";
import { resume, type ResumeInput } from "../../usecases/resume";
import { recordResume } from "../../usecases/resume/resumed";
import { resumptionJson } from "../../wording/reports";
import { describeResume } from "../../wording/resume";
import { type DefineCommand, EXIT, type ExitCode, type Invocation } from "../command";

interface ResumeOptions extends Omit<ResumeInput, "cwd"> {
  readonly briefing?: boolean;
}

export const resumeCommand: DefineCommand = (program, run) => {
  program
    .command("resume")
    .alias("retomar")
    .description(t("report on a handoff and check it against the repository; starts nothing"))
    .argument("[file]", t("the best candidate by default"))
    .option("--priority <text>", t("what to do first, where that differs from the handoff"))
    .option("--briefing", t("print the briefing for an agent instead of the report"))
    .action((path: string | undefined, options: ResumeOptions) =>
      run((invocation) => runResume(invocation, { ...options, path })),
    );
};

export async function runResume(
  { ports, terminal, cwd, json }: Invocation,
  { briefing, ...input }: ResumeOptions,
): Promise<ExitCode> {
  const resumption = await resume(ports, { cwd, ...input });
  // A person at a shell may only be looking. An agent that asks has taken the handoff up, and its next save inherits from it.
  const caller = await callingSession(ports);
  if (caller) await recordResume(ports, { handoffPath: resumption.path, sessionId: caller.id });

  if (json) terminal.json(resumptionJson(resumption));
  else terminal.print(briefing ? resumption.briefing : describeResume(resumption, ports.now()));
  return EXIT.fine;
}

import { t } from "@vscode/l10n";
import { resume, type ResumeInput } from "../../../features/resume/resume";
import { takeUpHandoff } from "../../../features/resume/take-up";
import { describeResume } from "../../../features/resume/wording";
import { callingSession } from "../../../features/scope/choose-session";
import { describeFailure } from "../../../platform/wording";
import { resumptionJson } from "../../machine/reports";
import { type DefineCommand, EXIT, type ExitCode, type Invocation, wholeNumber } from "../command";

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
    .option("--budget <characters>", t("the most characters of the briefing; 0 is no limit"), wholeNumber)
    .option("--briefing", t("print the briefing, which is what the next agent reads, instead of the report"))
    .action((path: string | undefined, options: ResumeOptions) =>
      run((invocation) => runResume(invocation, { ...options, path })),
    );
};

export async function runResume(
  { ports, terminal, cwd, json }: Invocation,
  { briefing, ...input }: ResumeOptions,
): Promise<ExitCode> {
  const resumption = await resume(ports, { cwd, ...input });
  // A person who reads the report may only be looking.
  const caller = await callingSession(ports);
  const failure =
    (caller ?? briefing) && (await takeUpHandoff(ports, { handoffPath: resumption.path, sessionId: caller?.id }));
  if (failure) terminal.remark(describeFailure(failure));

  if (json) terminal.json(resumptionJson(resumption));
  else terminal.print(briefing ? resumption.briefing : describeResume(resumption, ports.now()));
  return EXIT.fine;
}

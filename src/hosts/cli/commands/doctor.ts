import { t } from "@vscode/l10n";
import { diagnose } from "../../../features/doctor/doctor";
import { describeProblem, describeReport } from "../../../features/doctor/wording";
import { currentRuntime } from "../../../features/setup/runtime";
import { type DefineCommand, EXIT } from "../command";

export const doctorCommand: DefineCommand = (program, run) => {
  program
    .command("doctor")
    .description(t("say what is installed, found and broken"))
    .action(() =>
      run(async ({ ports, terminal, cwd, json }) => {
        const report = await diagnose(ports, { cwd, runtime: currentRuntime() });
        const problems = report.problems.map((problem) => ({ ...problem, message: describeProblem(problem) }));
        if (json) terminal.json({ ...report, problems });
        else terminal.print(...describeReport(report));
        return EXIT.fine;
      }),
    );
};

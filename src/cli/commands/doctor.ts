import { t } from "@vscode/l10n";
import { currentRuntime } from "../../node/runtime";
import { diagnose } from "../../usecases/doctor";
import { describeProblem, describeReport } from "../../wording/doctor";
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

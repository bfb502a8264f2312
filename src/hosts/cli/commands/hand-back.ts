import { t } from "@vscode/l10n";
import { resolve } from "node:path";
import { handBack } from "../../../features/briefs/hand-back";
import { describeHandBack } from "../../../features/briefs/wording";
import { type DefineCommand, EXIT, leaveUnanswered } from "../command";

export const handBackCommand: DefineCommand = (program, run) => {
  program
    .command("hand-back")
    .description(t("give a side task's result back to the handoff that it came from"))
    .argument("<brief>", t("the side task's brief"))
    .option("--result <text>", t("what came of it, unless the brief's Result section says so already"))
    .action((brief: string, { result }: { result?: string }) =>
      run(async (invocation) => {
        const { ports, terminal, cwd, json } = invocation;
        const outcome = await handBack(ports, { briefPath: resolve(cwd, brief), result });
        const message = describeHandBack(outcome);
        const { kind, ...keys } = outcome;
        if (kind === "result-missing") {
          return leaveUnanswered(invocation, {
            code: kind,
            message,
            answers: [{ flag: "--result", label: t("What came of the side task") }],
          });
        }
        if (json) terminal.json(keys);
        else terminal.print(message);
        return EXIT.fine;
      }),
    );
};

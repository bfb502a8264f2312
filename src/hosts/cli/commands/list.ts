import { t } from "@vscode/l10n";
import { type ListedHandoff, listHandoffs } from "../../../features/list/list";
import { describeStanding } from "../../../features/resume/wording";
import { shorten } from "../../../platform/text";
import { describeFailure } from "../../../platform/wording";
import { listedJson } from "../../machine/reports";
import { type DefineCommand, EXIT } from "../command";
import { displayPath } from "../layout";

export const listCommand: DefineCommand = (program, run) => {
  program
    .command("list")
    .description(t("list the handoffs, best guess first"))
    .action(() =>
      run(async ({ ports, terminal, cwd, json }) => {
        const handoffs = await listHandoffs(ports, { folders: [cwd] });
        const lines = (handoff: ListedHandoff): string[] => [
          `${displayPath(cwd, handoff.path)} (${handoff.format}) · ${describeStanding(handoff, ports.now())}`,
          `  ${handoff.problem ? describeFailure(handoff.problem) : shorten(handoff.summary, 110)}`,
        ];
        if (json) terminal.json({ handoffs: handoffs.map(listedJson) });
        else if (handoffs.length === 0) terminal.print(describeFailure({ code: "no-handoff", cwd }));
        else terminal.print(...handoffs.flatMap(lines));
        return EXIT.fine;
      }),
    );
};

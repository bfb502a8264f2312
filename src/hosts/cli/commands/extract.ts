import { t } from "@vscode/l10n";
import { extract } from "../../../features/extract/extract";
import { describeNotice } from "../../../features/save/wording";
import { type DefineCommand, EXIT } from "../command";
import { type SessionOptions, withSessionOptions } from "../session-options";

export const extractCommand: DefineCommand = (program, run) => {
  withSessionOptions(program.command("extract"))
    .description(t("write only a session's LOG and manifest, and report as JSON"))
    .action((options: SessionOptions) =>
      run(async ({ ports, terminal, cwd }) => {
        const { notices, ...report } = await extract(ports, { cwd, ...options });
        const warnings = notices.map(describeNotice);
        terminal.json({ ...report, warnings });
        terminal.remark(...warnings);
        return EXIT.fine;
      }),
    );
};

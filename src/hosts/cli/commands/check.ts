import { resolve } from "node:path";
import { t } from "@vscode/l10n";
import { check, type CheckedFile } from "../../../features/gate/check";
import { checkProject } from "../../../features/list/check-project";
import { describeCoverage, describeFinding, describeRefusal } from "../../../features/gate/wording";
import { describeFailure } from "../../../platform/wording";
import { checkedFileJson, refusedFileJson } from "../../machine/reports";
import { type DefineCommand, EXIT } from "../command";
import { displayPath } from "../layout";

export const checkCommand: DefineCommand = (program, run) => {
  program
    .command("check")
    .description(t("run the gate: check that handoffs cover what you said and that their steps are whole"))
    .argument("[files...]", t("all of the project's by default"))
    .action((named: string[]) =>
      run(async ({ ports, terminal, cwd, json }) => {
        const paths = named.map((path) => resolve(cwd, path));
        const { files, refused } =
          paths.length > 0 ? { ...(await check(ports, { paths })), refused: [] } : await checkProject(ports, { cwd });
        const [first] = refused;
        if (json) {
          const error = first && { code: first.failure.code, message: describeRefusal(first) };
          terminal.json({
            files: files.map(checkedFileJson),
            ...(error && { error, refused: refused.map(refusedFileJson) }),
          });
        } else if (files.length === 0 && !first) terminal.print(describeFailure({ code: "no-handoff", cwd }));
        else for (const file of files) terminal.print(fileLines(file, displayPath(cwd, file.path)).join("\n"));
        for (const file of refused) terminal.remark(`handoff: ${describeRefusal(file)}`);
        if (first) return EXIT.badInput;
        return files.some((file) => errorCount(file) > 0) ? EXIT.gateErrors : EXIT.fine;
      }),
    );
};

function errorCount({ findings }: CheckedFile): number {
  return findings.filter(({ severity }) => severity === "error").length;
}

function fileLines(file: CheckedFile, name: string): string[] {
  const errors = errorCount(file);
  const verdict =
    errors > 0 ? t("{0} does not pass the gate (errors: {1}).", name, errors) : t("{0} passes the gate.", name);
  const hasCoverage = file.format === "prd" || file.format === "brief";
  return [
    ...file.findings.map(
      (finding) =>
        `${name}:${finding.line}:${finding.column}: ${finding.severity}: ${describeFinding(finding)} [${finding.code}]`,
    ),
    hasCoverage ? `${verdict} ${describeCoverage(file.coverage)}` : verdict,
  ];
}

import { resolve } from "node:path";
import { t } from "@vscode/l10n";
import { check, type CheckedFile } from "../../../features/gate/check";
import { describeCoverage, describeFinding } from "../../../features/gate/wording";
import { listHandoffs } from "../../../features/list/list";
import { describeFailure } from "../../../platform/wording";
import { checkedFileJson } from "../../machine/reports";
import { type DefineCommand, EXIT, type Invocation } from "../command";
import { displayPath } from "../layout";

export const checkCommand: DefineCommand = (program, run) => {
  program
    .command("check")
    .description(t("run the gate on handoffs"))
    .argument("[files...]", t("all of the project's by default"))
    .action((named: string[]) =>
      run(async (invocation) => {
        const { ports, terminal, cwd, json } = invocation;
        const paths = named.length > 0 ? named.map((path) => resolve(cwd, path)) : await readableHandoffs(invocation);
        const { files } = await check(ports, { paths });
        if (json) terminal.json({ files: files.map(checkedFileJson) });
        else if (files.length === 0) terminal.print(describeFailure({ code: "no-handoff", cwd }));
        else terminal.print(...files.flatMap((file) => fileLines(file, displayPath(cwd, file.path))));
        return files.some((file) => errorCount(file) > 0) ? EXIT.gateErrors : EXIT.fine;
      }),
    );
};

async function readableHandoffs({ ports, terminal, cwd }: Invocation): Promise<string[]> {
  const handoffs = await listHandoffs(ports, { folders: [cwd] });
  terminal.remark(...handoffs.flatMap(({ problem }) => (problem ? describeFailure(problem) : [])));
  return handoffs.filter(({ problem }) => !problem).map(({ path }) => path);
}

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

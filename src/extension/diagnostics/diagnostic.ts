import { t } from "@vscode/l10n";
import * as vscode from "vscode";
import { HandoffError } from "../../core/errors";
import type { Finding } from "../../core/gate/finding";
import { describeError } from "../../wording/failures";
import { describeFinding } from "../../wording/findings";
import type { GateState } from "./gate-states";
import type { RuleLinks } from "./rule-links";

const DIAGNOSTIC_SOURCE = "Handoff";

const SEVERITIES: Readonly<Record<Finding["severity"], vscode.DiagnosticSeverity>> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

/** One for each listed finding, and for each rule that has more, one that counts them. */
export function diagnosticsOf(
  document: vscode.TextDocument,
  { findings, unlisted }: GateState,
  linkOf: RuleLinks,
): vscode.Diagnostic[] {
  const at = ({ span, severity, code }: Finding, message: string): vscode.Diagnostic => {
    const range = new vscode.Range(document.positionAt(span.start), document.positionAt(span.end));
    return withCode(new vscode.Diagnostic(range, message, SEVERITIES[severity]), code, linkOf);
  };
  return [
    ...findings.map((finding) => at(finding, describeFinding(finding))),
    ...unlisted.map(({ first, count }) =>
      at(first, t("More problems of this kind, from here on: {0}. The handoff editor shows them all.", count)),
    ),
  ];
}

/** A file that cannot be checked says so on its first line, or it would look as if it had passed. */
export function refusal(error: unknown, linkOf: RuleLinks): vscode.Diagnostic {
  if (!(error instanceof HandoffError)) throw error;
  const diagnostic = new vscode.Diagnostic(new vscode.Range(0, 0, 1, 0), describeError(error));
  return withCode(diagnostic, error.failure.code, linkOf);
}

function withCode(diagnostic: vscode.Diagnostic, code: string, linkOf: RuleLinks): vscode.Diagnostic {
  return Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code: { value: code, target: linkOf(code) } });
}

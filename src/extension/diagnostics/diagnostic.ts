import * as vscode from "vscode";
import { HandoffError } from "../../core/errors";
import type { Finding } from "../../core/gate/finding";
import { describeError } from "../../wording/failures";
import { describeFinding } from "../../wording/findings";

const DIAGNOSTIC_SOURCE = "Handoff";

const SEVERITIES: Readonly<Record<Finding["severity"], vscode.DiagnosticSeverity>> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

export function diagnosticOf(document: vscode.TextDocument, finding: Finding, target: vscode.Uri): vscode.Diagnostic {
  const range = new vscode.Range(document.positionAt(finding.span.start), document.positionAt(finding.span.end));
  const diagnostic = new vscode.Diagnostic(range, describeFinding(finding), SEVERITIES[finding.severity]);
  return Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code: { value: finding.code, target } });
}

/** A file that cannot be checked says so on its first line, or it would look as if it had passed. */
export function refusal(error: unknown, linkOf: (code: string) => vscode.Uri): vscode.Diagnostic {
  if (!(error instanceof HandoffError)) throw error;
  const { code } = error.failure;
  const diagnostic = new vscode.Diagnostic(new vscode.Range(0, 0, 1, 0), describeError(error));
  return Object.assign(diagnostic, { source: DIAGNOSTIC_SOURCE, code: { value: code, target: linkOf(code) } });
}

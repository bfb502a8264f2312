import * as vscode from "vscode";
import type { Severity } from "../../../features/gate/finding";
import { HandoffError } from "../../../platform/errors";
import { describeError } from "../../../platform/wording";
import type { ListedProblem } from "../background/problem-list";
import type { RuleLinks } from "./rule-links";

const DIAGNOSTIC_SOURCE = "Handoff";

const SEVERITIES: Readonly<Record<Severity, vscode.DiagnosticSeverity>> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
  hint: vscode.DiagnosticSeverity.Hint,
};

export function diagnosticOf(
  { code, severity, message, start, end }: ListedProblem,
  linkOf: RuleLinks,
): vscode.Diagnostic {
  const range = new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
  return withCode(new vscode.Diagnostic(range, message, SEVERITIES[severity]), code, linkOf);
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

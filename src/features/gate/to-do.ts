// Every draft leaves blanks and unfiled quotes for a person. They fail the gate, but the editor shows them as a short
// list of things to do, and keeps red for what is wrong.
import type { Handoff } from "../../handoff/handoff";
import type { Finding, Severity } from "./finding";

export function isUnfiled(finding: Finding): boolean {
  return finding.code === "unreferenced-id" && finding.reason === "unfiled";
}

export function isToDo(finding: Finding): boolean {
  return finding.code === "placeholder" || finding.code === "step-field-missing" || isUnfiled(finding);
}

export function shownSeverity(finding: Finding): Severity {
  return isToDo(finding) ? "warning" : finding.severity;
}

/** The findings with one for all unfiled quotes, and none for a placeholder that its step's finding already names. */
export function shortList({ steps }: Handoff, findings: readonly Finding[]): Finding[] {
  const blanks = findings.flatMap((finding) =>
    finding.code === "step-field-missing"
      ? finding.fields.map((field) => steps[finding.step]?.fields[field]?.span)
      : [],
  );
  const starts = new Set(blanks.map((span) => span?.start));
  const unfiled = findings.filter(isUnfiled);
  return findings.flatMap((finding) => {
    if (finding === unfiled[0]) return { ...finding, ids: unfiled.flatMap(({ ids }) => ids) };
    return isUnfiled(finding) || (finding.code === "placeholder" && starts.has(finding.span.start)) ? [] : finding;
  });
}

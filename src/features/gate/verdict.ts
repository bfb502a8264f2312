import type { Coverage, Severity } from "./finding";
import type { GateResult } from "./gate";
import { isToDo } from "./to-do";

export interface Verdict {
  readonly errors: number;
  readonly warnings: number;
  /** It has errors, and they are only what every draft leaves to do. */
  readonly isDraft: boolean;
  readonly coverage: Coverage;
}

export function verdictOf({ findings, coverage }: Pick<GateResult, "findings" | "coverage">): Verdict {
  const withSeverity = (wanted: Severity): GateResult["findings"] =>
    findings.filter(({ severity }) => severity === wanted);
  const errors = withSeverity("error");
  const isDraft = errors.length > 0 && errors.every(isToDo);
  return { errors: errors.length, warnings: withSeverity("warning").length, isDraft, coverage };
}

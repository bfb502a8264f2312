import type { Coverage, Severity } from "./finding";
import type { GateResult } from "./gate";

export interface Verdict {
  readonly errors: number;
  readonly warnings: number;
  readonly coverage: Coverage;
}

export function verdictOf({ findings, coverage }: GateResult): Verdict {
  const count = (wanted: Severity): number => findings.filter(({ severity }) => severity === wanted).length;
  return { errors: count("error"), warnings: count("warning"), coverage };
}

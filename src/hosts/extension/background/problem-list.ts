import { t } from "@vscode/l10n";
import type { Finding, RuleCode } from "../../../features/gate/finding";
import { describeFinding } from "../../../features/gate/wording";
import { locator } from "../../../markdown/lines";
import { tally } from "../../../platform/collections";

/** For each rule, so that thousands of unfiled items cannot crowd out one secret. */
const MOST_FINDINGS = 200;

/** Both count from 1. */
interface Place {
  readonly line: number;
  readonly column: number;
}

/** A line of the Problems panel, worded and placed. */
export interface ListedProblem extends Pick<Finding, "code" | "severity"> {
  readonly message: string;
  readonly start: Place;
  readonly end: Place;
}

/** The first findings of each rule, and where a rule has more, one line that counts them. */
export function listProblems(text: string, findings: readonly Finding[]): ListedProblem[] {
  const totals = tally(findings.map(({ code }) => code));
  const locate = locator(text);
  const seen = new Map<RuleCode, number>();
  return findings.flatMap((finding) => {
    const { code, severity, span } = finding;
    const before = seen.get(code) ?? 0;
    if (before > MOST_FINDINGS) return [];
    seen.set(code, before + 1);
    const rest = (totals.get(code) ?? 0) - before;
    const message =
      before < MOST_FINDINGS
        ? describeFinding(finding)
        : t("More problems of this kind, from here on: {0}. The handoff editor shows them all.", rest);
    return { code, severity, message, start: locate(span.start), end: locate(span.end) };
  });
}

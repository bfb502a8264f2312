import { t } from "@vscode/l10n";
import type { Finding, RuleCode } from "../../../features/gate/finding";
import { shortList, shownSeverity } from "../../../features/gate/to-do";
import { describeFinding } from "../../../features/gate/wording";
import type { Handoff } from "../../../handoff/handoff";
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
export function listProblems(handoff: Handoff, all: readonly Finding[]): ListedProblem[] {
  const findings = shortList(handoff, all);
  const totals = tally(findings.map(({ code }) => code));
  const locate = locator(handoff.text);
  const seen = new Map<RuleCode, number>();
  return findings.flatMap((finding) => {
    const { code, span } = finding;
    const before = seen.get(code) ?? 0;
    if (before > MOST_FINDINGS) return [];
    seen.set(code, before + 1);
    const rest = (totals.get(code) ?? 0) - before;
    const message =
      before < MOST_FINDINGS
        ? describeFinding(finding)
        : t("More problems of this kind, from here on: {0}. The handoff editor shows them all.", rest);
    return { code, severity: shownSeverity(finding), message, start: locate(span.start), end: locate(span.end) };
  });
}

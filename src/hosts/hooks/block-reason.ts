import { GATE_REMINDER } from "../../agents/typed-text";
import type { CheckedFile } from "../../features/gate/check";
import { describeFinding } from "../../features/gate/wording";
import { type Budget, fit } from "../../features/hooks/fit";
import { MOST_BLOCKS } from "../../features/hooks/review-turn";

/** Why the agent may not stop yet, with as many findings as fit. */
export function blockReason(files: readonly CheckedFile[], blocks: number, budget: Budget): string {
  const findings = files.flatMap(({ path, findings: found }) =>
    found.map((finding) => ({ path, text: `- line ${finding.line}, ${finding.code}: ${describeFinding(finding)}` })),
  );
  return fit(findings, budget, ({ shown, dropped }) =>
    [
      `${GATE_REMINDER} (reminder ${blocks} of ${MOST_BLOCKS}).`,
      ...shown.map(({ path, text }, index) => (path === shown[index - 1]?.path ? text : `${path}\n${text}`)),
      ...(dropped.length > 0 ? [`- and ${dropped.length} more, which the check lists`] : []),
      "Mend the handoff, never the LOG, and check it again (handoff_check, or `handoff check FILE`). If you need the user for that, or they wanted only a draft, say so and stop.",
    ].join("\n"),
  );
}

import type { Handoff } from "../../handoff/handoff";
import type { GateContext } from "./context";
import { coverageOf } from "./coverage";
import { type Coverage, type Finding, SEVERITIES } from "./finding";
import type { Rule } from "./rule";
import { bridgeBannedWord } from "./rules/bridge-banned-word";
import { bridgeHeading } from "./rules/bridge-heading";
import { bridgeLength } from "./rules/bridge-length";
import { bridgeOpenThreads } from "./rules/bridge-open-threads";
import { bridgeRepeatsSteps } from "./rules/bridge-repeats-steps";
import { bridgeRuledOutLost } from "./rules/bridge-ruled-out-lost";
import { bridgeSessionId } from "./rules/bridge-session-id";
import { brokenFiles } from "./rules/broken-files";
import { citationDump } from "./rules/citation-dump";
import { citationWeak } from "./rules/citation-weak";
import { claimUnsupported } from "./rules/claim-unsupported";
import { conflictMarker } from "./rules/conflict-marker";
import { handoffReplaced } from "./rules/handoff-replaced";
import { homePath } from "./rules/home-path";
import { logBehind } from "./rules/log-behind";
import { logEdited } from "./rules/log-edited";
import { placeholder } from "./rules/placeholder";
import { planMismatch } from "./rules/plan-mismatch";
import { quoteMismatch } from "./rules/quote-mismatch";
import { secret } from "./rules/secret";
import { sectionEmpty } from "./rules/section-empty";
import { sectionMissing } from "./rules/section-missing";
import { stalePath } from "./rules/stale-path";
import { stepAlreadyDone } from "./rules/step-already-done";
import { stepFieldMissing } from "./rules/step-field-missing";
import { stepPointer } from "./rules/step-pointer";
import { unknownId } from "./rules/unknown-id";
import { unreferencedId } from "./rules/unreferenced-id";

const RULES: readonly Rule[] = [
  brokenFiles,
  handoffReplaced,
  conflictMarker,
  unreferencedId,
  citationDump,
  citationWeak,
  claimUnsupported,
  sectionEmpty,
  unknownId,
  quoteMismatch,
  stepFieldMissing,
  stepPointer,
  stepAlreadyDone,
  planMismatch,
  placeholder,
  sectionMissing,
  homePath,
  logEdited,
  logBehind,
  secret,
  stalePath,
  bridgeBannedWord,
  bridgeHeading,
  bridgeLength,
  bridgeOpenThreads,
  bridgeRepeatsSteps,
  bridgeRuledOutLost,
  bridgeSessionId,
];

export interface GateResult {
  /** In order of position. */
  readonly findings: readonly Finding[];
  readonly coverage: Coverage;
}

/** Runs the rules of the handoff's format. The gate passes when no finding is an error. */
export function runGate(handoff: Handoff, context: GateContext): GateResult {
  const findings = RULES.filter(({ formats }) => formats === "all" || formats.includes(handoff.format))
    .flatMap((rule) => rule.check(handoff, context))
    .map((report): Finding => ({ ...report, ids: report.ids ?? [], severity: SEVERITIES[report.code] }))
    .sort((a, b) => a.span.start - b.span.start);
  return { findings, coverage: coverageOf(handoff, context) };
}

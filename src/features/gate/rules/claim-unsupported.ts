import type { Check } from "../../../log/session-work";
import { purposesOf } from "../../../sessions/work/checks";
import { type Claim, claimsOf } from "../claims";
import type { GateContext } from "../context";
import type { Contradiction } from "../finding";
import type { Report, Rule } from "../rule";

/** Only evidence to the contrary counts, since the user may have run or committed what the session did not. */
export const claimUnsupported: Rule = {
  formats: ["prd"],
  check: (handoff, context) =>
    (context.work ? claimsOf(handoff) : []).flatMap((claim): Report | [] => {
      const evidence = contradictionOf(claim, context);
      return evidence ? { code: "claim-unsupported", evidence, span: claim.span } : [];
    }),
};

function contradictionOf(
  claim: Claim,
  { work, absent = [], nothingCommitted }: GateContext,
): Contradiction | undefined {
  if (claim.kind === "passes") {
    const check = failedCheck(claim, work?.checks ?? []);
    return check && { kind: "failed", check };
  }
  const { name } = claim;
  if (name === undefined) return nothingCommitted ? { kind: "uncommitted" } : undefined;
  const commit =
    claim.kind === "commit"
      ? work?.commits.find(({ id }) => id && (id.startsWith(name) || name.startsWith(id)))
      : undefined;
  if (commit) return commit.state === "made" ? undefined : { kind: commit.state, name };
  return absent.includes(name) ? { kind: "absent", name } : undefined;
}

function failedCheck(
  { purposes, isSweeping, code }: Extract<Claim, { kind: "passes" }>,
  checks: readonly Check[],
): Check | undefined {
  const isFailed = ({ outcome }: Check): boolean => outcome === "failed";
  const named = checks.filter(({ command }) => code.includes(command));
  // With a name of its own, as in "the `cart` tests pass", a claim may be about others than those that failed.
  if (named.length > 0 || (code.length > 0 && !isSweeping)) return named.find(isFailed);
  return purposes
    .map((purpose) =>
      checks.filter(({ command }) => purposesOf(command).some((own) => own === purpose || own === "all")),
    )
    .flatMap((alike) => (isSweeping ? alike : alike.slice(0, 1)))
    .find(isFailed);
}

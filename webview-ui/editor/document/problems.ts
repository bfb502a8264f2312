import type { Finding, Severity } from "../../../src/features/gate/finding";
import type { Handoff } from "../../../src/handoff/handoff";
import { cached } from "../../../src/platform/collections";
import type { Span } from "../../../src/platform/text";
import type { Analysis } from "./analysis";

/** A place in the text with all that is wrong there, the gravest first. */
export interface Problem extends Span {
  readonly findings: readonly [Finding, ...Finding[]];
}

const RANKS: Readonly<Record<Severity, number>> = { error: 0, warning: 1, info: 2, hint: 3 };

/** In the order of the text. */
export const problemsOf = cached(groupByPlace);

/** The innermost problem that the offset touches. */
export function problemAt(analysis: Analysis, offset: number): Problem | undefined {
  return problemsOf(analysis).findLast(({ start, end }) => start <= offset && offset <= end);
}

/** The one after the offset, or before it, going round at the ends. */
export function nextProblem(analysis: Analysis, offset: number, direction: 1 | -1): Problem | undefined {
  const problems = problemsOf(analysis);
  if (direction === -1) return problems.findLast(({ start }) => start < offset) ?? problems.at(-1);
  return problems.find(({ start }) => start > offset) ?? problems[0];
}

function groupByPlace({ handoff, findings }: Analysis): readonly Problem[] {
  const problems = new Map<string, Span & { findings: [Finding, ...Finding[]] }>();
  for (const finding of findings.toSorted((a, b) => RANKS[a.severity] - RANKS[b.severity])) {
    for (const { start, end } of placesOf(finding, handoff)) {
      const known = problems.get(`${start}-${end}`);
      if (known) known.findings.push(finding);
      else problems.set(`${start}-${end}`, { start, end, findings: [finding] });
    }
  }
  return [...problems.values()].sort((a, b) => a.start - b.start || b.end - a.end);
}

/** An incomplete step is shown at each field that has to be filled in, where its label is there. */
function placesOf(finding: Finding, handoff: Handoff): Span[] {
  if (finding.code !== "step-field-missing") return [finding.span];
  return finding.fields.map((field) => handoff.steps[finding.step]?.fields[field]?.span ?? finding.span);
}

import type { StepField } from "../../handoff/handoff";
import type { Check } from "../../log/session-work";
import type { Failure } from "../../platform/errors";
import type { Span } from "../../platform/text";

export type Severity = "error" | "warning" | "info" | "hint";

/** Why a gated item does not count as dealt with. */
export type UnreferencedReason = "absent" | "unseen" | "unfiled" | "dumped" | "no-reason";

/** What is wrong, with what its sentence and its quick fix need. `step` is an index into `Handoff.steps`. */
export type Fault =
  | { readonly code: "unreferenced-id"; readonly reason: UnreferencedReason; readonly excerpt: string }
  | { readonly code: "citation-dump"; readonly reason: "too-many" | "too-few-words"; readonly limit: number }
  | { readonly code: "unknown-id" }
  | { readonly code: "quote-mismatch" }
  | {
      readonly code: "step-field-missing";
      readonly step: number;
      readonly title: string;
      readonly fields: readonly StepField[];
    }
  | { readonly code: "step-pointer"; readonly step: number }
  | { readonly code: "step-already-done"; readonly step: number; readonly title: string }
  | {
      readonly code: "plan-mismatch";
      readonly item: PlanItemFacts;
      readonly part: "missing" | "title" | "doneWhen" | "openDecision";
      readonly step?: number;
    }
  | { readonly code: "citation-weak" }
  | { readonly code: "claim-unsupported"; readonly evidence: Contradiction }
  | { readonly code: "section-empty"; readonly section: "summary" | "next-steps"; readonly step?: number }
  | { readonly code: "handoff-replaced"; readonly copy: string }
  | { readonly code: "placeholder" }
  | { readonly code: "conflict-marker"; readonly stray: boolean }
  | { readonly code: "section-missing"; readonly section: "summary" | "next-steps" }
  | { readonly code: "home-path"; readonly path: string }
  | { readonly code: "log-edited" }
  | { readonly code: "log-behind"; readonly count: number }
  | { readonly code: "secret"; readonly kind: string }
  | { readonly code: "stale-path"; readonly path: string }
  | {
      readonly code: "broken-manifest" | "broken-plan" | "broken-config" | "broken-encoding";
      readonly failure: Failure;
    }
  | { readonly code: "bridge-heading"; readonly heading: string; readonly reason: "missing" | "repeated" }
  | { readonly code: "bridge-length"; readonly lines: number; readonly limit: number }
  | { readonly code: "bridge-session-id" }
  | { readonly code: "bridge-open-threads"; readonly count: number; readonly limit: number }
  | { readonly code: "bridge-banned-word"; readonly word: string }
  | { readonly code: "bridge-ruled-out-lost"; readonly entry: string }
  | { readonly code: "bridge-repeats-steps" };

export type RuleCode = Fault["code"];

export const SEVERITIES: Readonly<Record<RuleCode, Severity>> = {
  "unreferenced-id": "error",
  "citation-dump": "warning",
  "unknown-id": "warning",
  "quote-mismatch": "error",
  "step-field-missing": "error",
  "step-pointer": "warning",
  "step-already-done": "warning",
  "plan-mismatch": "error",
  "citation-weak": "warning",
  "claim-unsupported": "warning",
  "section-empty": "warning",
  "handoff-replaced": "error",
  placeholder: "error",
  "conflict-marker": "error",
  "section-missing": "warning",
  "home-path": "hint",
  "log-edited": "warning",
  "log-behind": "info",
  secret: "error",
  "stale-path": "warning",
  "broken-manifest": "error",
  "broken-plan": "warning",
  "broken-config": "warning",
  "broken-encoding": "warning",
  "bridge-heading": "error",
  "bridge-length": "error",
  "bridge-session-id": "error",
  "bridge-open-threads": "error",
  "bridge-banned-word": "error",
  "bridge-ruled-out-lost": "warning",
  "bridge-repeats-steps": "warning",
};

/** `span` is where it can be fixed, and `ids` are the LOG items that it is about. */
export type Finding = Fault & { readonly severity: Severity; readonly span: Span; readonly ids: readonly string[] };

/** An item of a plan file that is not abandoned, in the plan's own words. */
export interface PlanItemFacts {
  readonly id: string;
  readonly title: string;
  /** The id and title as a step has them. */
  readonly stepTitle: string;
  readonly done: boolean;
  readonly doneWhen?: string;
  /** Absent once it has been decided. */
  readonly openDecision?: string;
}

export interface Waiver {
  readonly id: string;
  readonly reason: string;
}

/** Every gated id is in exactly one of `referenced`, `waived` and `unreferenced`, in the LOG's order. */
export interface Coverage {
  /** False when there is no LOG to compare with; the three lists are then empty. */
  readonly known: boolean;
  readonly total: number;
  readonly referenced: readonly string[];
  readonly waived: readonly Waiver[];
  readonly unreferenced: readonly string[];
  /** Indexes into `Handoff.steps`. */
  readonly incompleteSteps: readonly number[];
}

/** What speaks against a claim. */
export type Contradiction =
  | { readonly kind: "failed"; readonly check: Check }
  | { readonly kind: "undone" | "amended" | "absent"; readonly name: string }
  | { readonly kind: "uncommitted" };

/** Warnings that an agent is told of too, since a handoff with them misleads whoever reads it. */
export function misleads({ code }: Pick<Finding, "code">): boolean {
  return code === "citation-weak" || code === "claim-unsupported";
}

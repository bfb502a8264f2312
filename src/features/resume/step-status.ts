import { isBlank, missingFields } from "../../handoff/blanks";
import type { Handoff, Step, StepField } from "../../handoff/handoff";
import { holds } from "../../markdown/spans";
import { countWords } from "../../markdown/words";
import { onlyPoints } from "../gate/pointers";
import { type FileDrift, isGone } from "./drift";
import type { TrackedStep } from "./open-steps";

/** In order of precedence: a step has the first that applies. */
export type StepStatus = "missing-files" | "changed" | "blocked" | "thin" | "ready";

export type Evidence =
  | ({ readonly kind: "file" } & FileDrift)
  /** `text` is the open decision, where the step states one. */
  | { readonly kind: "blocked"; readonly text?: string }
  | { readonly kind: "finished" }
  | { readonly kind: "changed-earlier" }
  | { readonly kind: "fields-missing"; readonly fields: readonly StepField[] }
  | { readonly kind: "pointer" }
  | { readonly kind: "guessed" }
  | { readonly kind: "few-words" };

export interface StepVerdict {
  readonly status: StepStatus;
  /** Everything that was found, also what a status of higher precedence hides. */
  readonly evidence: readonly Evidence[];
}

const NOTHING_OPEN =
  /^(?:none|no|nothing|nil|n\/?a|not applicable|decided|resolved|nenhuma?|nada|não há|nao ha|sem|decidid[oa]|ninguna|aucune?|keine?)(?![\p{L}\p{N}])|^(?:无(?![法论])|没有|暂无|已决定|なし|없음)/iu;
/** Starts like one of those, and says that the decision is still to be made. */
const STILL_OPEN =
  /^(?:no|nenhuma|sem) (?:decision|answer|agreement|consensus|decisão|resposta|consenso) (?:yet|on|about|from|so far|has been|ainda|sobre)\b|^(?:nothing|nada) (?:decided|agreed|decidido)|^no (?:one|idea)\b|^没有(?:决定|确定|结论)/iu;
const SAYS_BLOCKED =
  /\b(?:blocked (?:by|on|until)|waiting (?:on|for)|bloquead[oa] (?:por|até)|aguardando|blockiert durch|bloqué par)|[[(*]blocked\b|\bblocked:|阻塞[:：]|ブロック中|⛔|🚫/iu;
/** A free-form step that names no file and has fewer words than this leaves a stranger guessing. */
const ENOUGH_WORDS = 6;

/**
 * A step's status, given what became of the files that it names. `nearby` are changes in the folders that it names:
 * a file that is gone from a folder changes the step, and is not one that the step needs.
 */
export function stepStatus(
  handoff: Handoff,
  step: TrackedStep,
  files: readonly FileDrift[],
  nearby: readonly FileDrift[] = [],
): StepVerdict {
  const changes = [...files, ...nearby];
  const blocks = blocksOf(handoff, step);
  const gaps = [...(step.guessed ? [{ kind: "guessed" } as const] : []), ...gapsOf(handoff, step)];
  const earlier: Evidence[] = step.changedEarlier ? [{ kind: "changed-earlier" }] : [];
  const evidence = [...changes.map((file): Evidence => ({ kind: "file", ...file })), ...earlier, ...blocks, ...gaps];
  if (files.some(isGone)) return { status: "missing-files", evidence };
  if (changes.length + earlier.length > 0) return { status: "changed", evidence };
  if (blocks.length > 0) return { status: "blocked", evidence };
  return { status: gaps.length > 0 ? "thin" : "ready", evidence };
}

export function stepText(handoff: Handoff, step: Step): string {
  return handoff.text.slice(step.span.start, step.span.end).trim();
}

/** Whether evidence says that the step lacks what a stranger needs. */
export function isGap({ kind }: Evidence): boolean {
  return kind === "fields-missing" || kind === "pointer" || kind === "few-words";
}

function blocksOf(handoff: Handoff, step: Step): Evidence[] {
  const decision = step.fields.openDecision?.text.trim() ?? "";
  const words = decision.replace(/^[^\p{L}\p{N}]+/u, "");
  // "No cache, or a small one?" starts like "No open decision".
  const isOpen = /^[^.;:。；—–(]*[?？]/.test(words) || STILL_OPEN.test(words) || !NOTHING_OPEN.test(words);
  if (!isBlank(decision) && isOpen) return [{ kind: "blocked", text: decision }];
  const saysSo = handoff.format === "freeform" && SAYS_BLOCKED.test(stepText(handoff, step));
  return step.blocked || saysSo ? [{ kind: "blocked" }] : [];
}

function gapsOf(handoff: Handoff, step: Step): Evidence[] {
  // A checkpoint only marks a position: its steps are spelt out in the todolist.
  if (handoff.format === "bridge") return [];
  if (handoff.format === "freeform") {
    const text = stepText(handoff, step);
    if (onlyPoints(step.fields.action?.text ?? text)) return [{ kind: "pointer" }];
    const namesFile = handoff.paths.some(({ span }) => holds(step.span, span.start));
    return namesFile || countWords(text, ENOUGH_WORDS) >= ENOUGH_WORDS ? [] : [{ kind: "few-words" }];
  }
  const fields = missingFields(handoff, step);
  return [
    ...(fields.length > 0 ? [{ kind: "fields-missing", fields } as const] : []),
    ...(onlyPoints(step.fields.action?.text ?? "") ? [{ kind: "pointer" } as const] : []),
  ];
}

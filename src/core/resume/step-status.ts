import { type Handoff, type Step, STEP_FIELDS, type StepField } from "../formats/handoff";

/** In order of precedence: a step has the first that applies. */
export type StepStatus = "missing-files" | "changed" | "blocked" | "thin" | "ready";

/** What became of a file since the save. */
export interface FileDrift {
  /** From the project root, as it was at the save. */
  readonly path: string;
  readonly change: "added" | "modified" | "deleted" | "renamed";
  /** Where a renamed file is now. */
  readonly to?: string;
}

export type Evidence =
  | ({ readonly kind: "file" } & FileDrift)
  /** `text` is the open decision, where the step states one. */
  | { readonly kind: "blocked"; readonly text?: string }
  | { readonly kind: "fields-missing"; readonly fields: readonly StepField[] }
  | { readonly kind: "pointer" }
  | { readonly kind: "few-words" };

export interface StepVerdict {
  readonly status: StepStatus;
  /** Everything that was found, also what a status of higher precedence hides. */
  readonly evidence: readonly Evidence[];
}

const NOTHING =
  /^(?:none|no|nothing|nil|n\/?a|not applicable|decided|resolved|nenhuma?|nada|não|nao|sem|decidid[oa]|ninguna|aucune?|keine?)(?![\p{L}\p{N}])|^(?:无|没有|暂无|已决定|なし|없음)|^$/iu;
const SAYS_BLOCKED =
  /\b(?:blocked (?:by|on|until)|waiting (?:on|for)|bloquead[oa] (?:por|até)|aguardando|blockiert durch|bloqué par)|[[(*]blocked\b|\bblocked:|阻塞[:：]|ブロック中|⛔|🚫/iu;
const POINTS_ELSEWHERE =
  /^(?:see|follow|refer to|as (?:in|per|described|discussed|agreed)|per|continue (?:with|from)|ver|veja|seguir|siga|conforme|voir|siehe)\s|^(?:见|参见|详见|参考|按照)/iu;
const POINTER_WORDS = 8;
/** A free-form step that names no file and has fewer words than this leaves a stranger guessing. */
const ENOUGH_WORDS = 6;

/** A step's status, given what became of the files that it names. */
export function stepStatus(handoff: Handoff, step: Step, files: readonly FileDrift[]): StepVerdict {
  const blocks = blocksOf(handoff, step);
  const gaps = gapsOf(handoff, step);
  const evidence = [...files.map((file): Evidence => ({ kind: "file", ...file })), ...blocks, ...gaps];
  if (files.some(({ change }) => change === "deleted" || change === "renamed"))
    return { status: "missing-files", evidence };
  if (files.length > 0) return { status: "changed", evidence };
  if (blocks.length > 0) return { status: "blocked", evidence };
  return { status: gaps.length > 0 ? "thin" : "ready", evidence };
}

export function stepText(handoff: Handoff, step: Step): string {
  return handoff.text.slice(step.span.start, step.span.end).trim();
}

/** Whether evidence says that the step lacks what a stranger needs. */
export function isGap({ kind }: Evidence): boolean {
  return kind !== "file" && kind !== "blocked";
}

/** A field's value, or empty when it holds only a placeholder. */
function valueOf(step: Step, field: StepField): string {
  const text = step.fields[field]?.text.trim() ?? "";
  return text.startsWith("{{") && text.endsWith("}}") ? "" : text;
}

function blocksOf(handoff: Handoff, step: Step): Evidence[] {
  const decision = valueOf(step, "openDecision");
  if (!NOTHING.test(decision.replace(/^[^\p{L}\p{N}]+/u, ""))) return [{ kind: "blocked", text: decision }];
  return step.blocked || (handoff.format === "freeform" && SAYS_BLOCKED.test(stepText(handoff, step)))
    ? [{ kind: "blocked" }]
    : [];
}

function gapsOf(handoff: Handoff, step: Step): Evidence[] {
  // A checkpoint only marks a position: its steps are spelt out in the todolist.
  if (step.trivial || handoff.format === "bridge") return [];
  const action = valueOf(step, "action") || step.title;
  const pointer: Evidence[] =
    POINTS_ELSEWHERE.test(action) && wordCount(action) <= POINTER_WORDS ? [{ kind: "pointer" }] : [];
  if (handoff.format !== "freeform") {
    const fields = STEP_FIELDS.filter((field) => !valueOf(step, field));
    return fields.length > 0 ? [{ kind: "fields-missing", fields }, ...pointer] : pointer;
  }
  if (pointer.length > 0) return pointer;
  const namesFile = handoff.paths.some(({ span }) => span.start >= step.span.start && span.end <= step.span.end);
  return namesFile || wordCount(stepText(handoff, step)) >= ENOUGH_WORDS ? [] : [{ kind: "few-words" }];
}

/** Two characters of a script without spaces count as one word. */
function wordCount(text: string): number {
  const spaced = text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}/gu, " w ");
  return spaced.split(/\s+/).filter((word) => /\p{L}{2}|^w$/u.test(word)).length;
}

import {
  conflictsOf,
  removeMarked,
  type Resolution,
  resolutionsOf,
  resolveConflict,
} from "../../handoff/edits/conflicts";
import { createSection } from "../../handoff/edits/sections";
import { finishEdits, replaceSpan, insertAt } from "../../handoff/edits/splice";
import { addMissingFields, setStepField, setStepTitle, toggleTrivial } from "../../handoff/edits/step-fields";
import { addStep, NEW_TITLES } from "../../handoff/edits/step-list";
import type { Handoff } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import type { Conflict } from "../../markdown/conflicts";
import { fenced } from "../../markdown/fences";
import { spanAt, textOf } from "../../markdown/spans";
import type { TextEdit } from "../../platform/text";
import { markAsHarmless } from "../../secrets/marked";
import { redactionMarker } from "../../secrets/marker";
import type { GateContext } from "../gate/context";
import type { Finding } from "../gate/finding";
import { itemsById } from "../gate/log-index";
import { fileItems, fileAsSuggested } from "./filing";
import { type FilingSection, suggestSection } from "./suggest";

/** A way to mend a finding. For `waive` the host asks for a reason, and for `refresh-log` it runs `extract`. */
export type QuickFix =
  | { readonly kind: "cite"; readonly id: string; readonly section: FilingSection; readonly edits: TextEdit[] }
  | {
      readonly kind:
        | "add-fields"
        | "not-a-secret"
        | "restore-copy"
        | "add-placeholder"
        | "quote-cited"
        | "mark-trivial"
        | "redact"
        | "restore-plan"
        | "add-plan-step"
        | "add-section"
        | "remove-marker";
      readonly edits: TextEdit[];
    }
  | {
      readonly kind: "resolve";
      readonly conflict: Conflict;
      readonly resolution: Resolution;
      readonly edits: TextEdit[];
    }
  | { readonly kind: "waive"; readonly id: string }
  | { readonly kind: "refresh-log" };

const USUAL_SECTIONS: readonly FilingSection[] = ["decisions", "standing-rules", "ruled-out"];

/** The likeliest first. */
export function quickFixes(handoff: Handoff, finding: Finding, context: GateContext): QuickFix[] {
  return candidates(handoff, finding, context).filter((fix) => !("edits" in fix) || fix.edits.length > 0);
}

function candidates(handoff: Handoff, finding: Finding, { items = [], replaced }: GateContext): QuickFix[] {
  switch (finding.code) {
    case "unreferenced-id": {
      const item = itemsById(items).get(finding.ids[0] ?? "");
      if (!item) return [];
      const sections = [...new Set([suggestSection(item), ...USUAL_SECTIONS])];
      return [
        ...sections.map((section): QuickFix => ({
          kind: "cite",
          id: item.id,
          section,
          edits: fileItems(handoff, [item], section),
        })),
        { kind: "waive", id: item.id },
      ];
    }
    case "step-field-missing":
      return [
        { kind: "add-fields", edits: addMissingFields(handoff, finding.step) },
        { kind: "mark-trivial", edits: toggleTrivial(handoff, finding.step) },
      ];
    case "plan-mismatch":
      return [
        {
          kind: finding.part === "missing" ? "add-plan-step" : "restore-plan",
          edits: restorePlanWording(handoff, finding),
        },
      ];
    case "section-missing":
      return [
        { kind: "add-section", edits: finishEdits(handoff.text, [createSection(handoff, finding.section, "{{…}}")]) },
      ];
    case "conflict-marker": {
      const conflict = spanAt(conflictsOf(handoff).conflicts, finding.span.start);
      if (!conflict) return [{ kind: "remove-marker", edits: removeMarked(handoff.text, finding.span) }];
      return resolutionsOf(conflict).map((resolution) => ({
        kind: "resolve",
        conflict,
        resolution,
        edits: resolveConflict(handoff, conflict, resolution),
      }));
    }
    case "secret":
      return [
        { kind: "redact", edits: [replaceSpan(finding.span, redactionMarker(finding.kind))] },
        { kind: "not-a-secret", edits: markAsHarmless(handoff.text, textOf(handoff.text, finding.span)) },
      ];
    case "citation-weak": {
      const cited = finding.ids.flatMap((id) => itemsById(items).get(id) ?? []);
      return [{ kind: "quote-cited", edits: fileAsSuggested(handoff, cited) }];
    }
    case "section-empty": {
      const { step, section, span } = finding;
      const edits =
        step !== undefined
          ? setStepTitle(handoff, step, NEW_TITLES[handoff.language])
          : section === "summary"
            ? finishEdits(handoff.text, [insertAt(span.end, "\n\n{{…}}")])
            : addStep(handoff);
      return [{ kind: "add-placeholder", edits }];
    }
    case "handoff-replaced": {
      // What took its place stays, at the end.
      const rest = handoff.text.trim() && `\n${fenced(handoff.text.trim(), "markdown")}\n`;
      return replaced
        ? [{ kind: "restore-copy", edits: [replaceSpan({ start: 0, end: handoff.text.length }, replaced.text + rest)] }]
        : [];
    }
    case "log-behind":
    case "log-edited":
    case "unknown-id":
    case "broken-manifest":
      return [{ kind: "refresh-log" }];
    default:
      return [];
  }
}

function restorePlanWording(
  handoff: Handoff,
  { item, part, step }: Extract<Finding, { code: "plan-mismatch" }>,
): TextEdit[] {
  const title = inlineText(item.stepTitle);
  const fields = { doneWhen: inlineText(item.doneWhen ?? ""), openDecision: inlineText(item.openDecision ?? "") };
  if (part === "missing" || step === undefined) return addStep(handoff, { title, fields });
  return part === "title" ? setStepTitle(handoff, step, title) : setStepField(handoff, step, part, fields[part]);
}

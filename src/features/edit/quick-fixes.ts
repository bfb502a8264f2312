import { createSection } from "../../handoff/edits/sections";
import { finishEdits, replaceSpan } from "../../handoff/edits/splice";
import { addMissingFields, setStepField, setStepTitle, toggleTrivial } from "../../handoff/edits/step-fields";
import { addStep } from "../../handoff/edits/step-list";
import type { Handoff } from "../../handoff/handoff";
import { inlineText } from "../../handoff/prd/inline-text";
import type { TextEdit } from "../../platform/text";
import { redactionMarker } from "../../secrets/marker";
import type { GateContext } from "../gate/context";
import type { Finding } from "../gate/finding";
import { itemsById } from "../gate/log-index";
import { fileItems } from "./filing";
import { type FilingSection, suggestSection } from "./suggest";

/** A way to mend a finding. For `waive` the host asks for a reason, and for `refresh-log` it runs `extract`. */
export type QuickFix =
  | { readonly kind: "cite"; readonly id: string; readonly section: FilingSection; readonly edits: TextEdit[] }
  | {
      readonly kind: "add-fields" | "mark-trivial" | "redact" | "restore-plan" | "add-plan-step" | "add-section";
      readonly edits: TextEdit[];
    }
  | { readonly kind: "waive"; readonly id: string }
  | { readonly kind: "refresh-log" };

const USUAL_SECTIONS: readonly FilingSection[] = ["decisions", "standing-rules", "ruled-out"];

/** The likeliest first. */
export function quickFixes(handoff: Handoff, finding: Finding, context: GateContext): QuickFix[] {
  return candidates(handoff, finding, context).filter((fix) => !("edits" in fix) || fix.edits.length > 0);
}

function candidates(handoff: Handoff, finding: Finding, { items = [] }: GateContext): QuickFix[] {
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
    case "secret":
      return [{ kind: "redact", edits: [replaceSpan(finding.span, redactionMarker(finding.kind))] }];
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

import { missingFields } from "../../../handoff/blanks";
import { stepLine } from "../places";
import type { Report, Rule } from "../rule";

export const stepFieldMissing: Rule = {
  formats: ["prd"],
  check: (handoff) =>
    handoff.steps.flatMap((step, index): Report | [] => {
      const fields = missingFields(handoff, step);
      if (fields.length === 0) return [];
      return { code: "step-field-missing", step: index, title: step.title, fields, span: stepLine(handoff, step) };
    }),
};

import { onlyPoints } from "../pointers";
import type { Report, Rule } from "../rule";

export const stepPointer: Rule = {
  formats: ["prd"],
  check: ({ steps }) =>
    steps.flatMap(({ done, fields: { action } }, step): Report | [] =>
      action && !done && onlyPoints(action.text) ? { code: "step-pointer", step, span: action.span } : [],
    ),
};

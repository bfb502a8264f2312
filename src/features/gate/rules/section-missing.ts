import { sectionsWithRole } from "../../../handoff/handoff";
import { topLine } from "../places";
import type { Rule } from "../rule";

export const sectionMissing: Rule = {
  formats: ["prd"],
  check: (handoff) =>
    (["summary", "next-steps"] as const)
      .filter((section) => sectionsWithRole(handoff, section).length === 0)
      .map((section) => ({ code: "section-missing", section, span: topLine(handoff) })),
};

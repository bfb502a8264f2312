import { sectionsWithRole } from "../../../handoff/handoff";
import { textOf } from "../../../markdown/spans";
import type { Report, Rule } from "../rule";

export const sectionEmpty: Rule = {
  formats: ["prd"],
  check(handoff) {
    const isEmpty = (text: string): boolean => text.replace(/<!--[^]{0,2000}?-->/g, "").trim() === "";
    const sections = (["summary", "next-steps"] as const).flatMap((section): Report | [] => {
      const found = sectionsWithRole(handoff, section);
      const [first] = found;
      return first && found.every(({ body }) => isEmpty(textOf(handoff.text, body)))
        ? { code: "section-empty", section, span: first.heading }
        : [];
    });
    const untitled = handoff.steps.flatMap(({ title, span, titleSpan }, step): Report | [] =>
      title.trim()
        ? []
        : { code: "section-empty", section: "next-steps", step, span: { start: span.start, end: titleSpan.end } },
    );
    return [...sections, ...untitled];
  },
};

import { topLine } from "../places";
import type { Rule } from "../rule";

export const handoffReplaced: Rule = {
  formats: "all",
  check: (handoff, { replaced }) =>
    replaced && !handoff.header.session
      ? [{ code: "handoff-replaced", copy: replaced.path, span: topLine(handoff) }]
      : [],
};

import { logLine } from "../places";
import type { Rule } from "../rule";

export const logEdited: Rule = {
  formats: ["prd", "brief"],
  check: (handoff, context) => (context.logEdited ? [{ code: "log-edited", span: logLine(handoff) }] : []),
};

import { logLine } from "../places";
import type { Rule } from "../rule";

export const logBehind: Rule = {
  formats: ["prd"],
  check: (handoff, { newerDirections: count }) =>
    count ? [{ code: "log-behind", count, span: logLine(handoff) }] : [],
};

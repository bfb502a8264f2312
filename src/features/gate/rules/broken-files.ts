import { logLine } from "../places";
import type { Rule } from "../rule";

export const brokenFiles: Rule = {
  formats: "all",
  check: (handoff, { unreadable = [] }) =>
    unreadable.map(({ source, failure }) => ({ code: `broken-${source}`, failure, span: logLine(handoff) })),
};

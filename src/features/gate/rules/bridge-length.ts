import { LINE_LIMIT } from "../../../handoff/bridge/vocabulary";
import { linesOf } from "../../../markdown/lines";
import type { Rule } from "../rule";

export const bridgeLength: Rule = {
  formats: ["bridge"],
  check({ text }) {
    const lines = linesOf(text.trimEnd());
    const span = lines[LINE_LIMIT];
    return span ? [{ code: "bridge-length", lines: lines.length, limit: LINE_LIMIT, span }] : [];
  },
};

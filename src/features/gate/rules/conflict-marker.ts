import { conflictsOf } from "../../../handoff/edits/conflicts";
import type { Report, Rule } from "../rule";

export const conflictMarker: Rule = {
  formats: "all",
  check(handoff) {
    const { conflicts, strays } = conflictsOf(handoff);
    return [
      ...conflicts.map(({ start, end }): Report => ({ code: "conflict-marker", stray: false, span: { start, end } })),
      ...strays.map((span): Report => ({ code: "conflict-marker", stray: true, span })),
    ];
  },
};

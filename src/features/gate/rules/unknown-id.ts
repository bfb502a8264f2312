import type { Span } from "../../../platform/text";
import { itemsById } from "../log-index";
import type { Rule } from "../rule";

export const unknownId: Rule = {
  formats: ["prd", "brief"],
  check({ citations }, { items }) {
    if (!items) return [];
    const known = itemsById(items);
    // The ids of a range share one span, and so one finding.
    const unknown = new Map<Span, string[]>();
    for (const { id, session, span } of citations) {
      if (!session && !known.has(id)) unknown.set(span, [...(unknown.get(span) ?? []), id]);
    }
    return [...unknown].map(([span, ids]) => ({ code: "unknown-id", span, ids }));
  },
};

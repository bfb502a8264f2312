import { findIds } from "../../../handoff/citations";
import type { Citation, Handoff } from "../../../handoff/handoff";
import type { Span } from "../../../platform/text";
import type { UnreferencedReason } from "../finding";
import { excerptOf, gatedItems } from "../log-index";
import { headingOrTop } from "../places";
import { referencesOf } from "../references";
import type { Rule } from "../rule";

export const unreferencedId: Rule = {
  formats: ["prd", "brief"],
  check(handoff, { items }) {
    if (!items) return [];
    const { cited, waived, waivedWithoutReason, unfiled, dumps } = referencesOf(handoff, items);
    const dumped = new Map(dumps.flatMap(({ ids, span }) => ids.map((id) => [id, span])));
    const unseen = unseenMentions(handoff);
    const fallback = headingOrTop(handoff, "decisions");
    const reasonFor = (id: string): UnreferencedReason => {
      if (waivedWithoutReason.has(id)) return "no-reason";
      if (dumped.has(id)) return "dumped";
      if (unseen.has(id)) return "unseen";
      return unfiled.has(id) ? "unfiled" : "absent";
    };
    return gatedItems(handoff, items)
      .filter(({ id }) => !cited.has(id) && !waived.has(id))
      .map((item) => ({
        code: "unreferenced-id",
        reason: reasonFor(item.id),
        excerpt: excerptOf(item),
        span:
          unfiled.get(item.id) ??
          waivedWithoutReason.get(item.id) ??
          dumped.get(item.id) ??
          unseen.get(item.id) ??
          fallback,
        ids: [item.id],
      }));
  },
};

/** This session's ids that stand where a page shows nothing. */
function unseenMentions({ text, markdown: { hidden, markup, definitions } }: Handoff): Map<string, Span> {
  const mentions: Citation[] = [];
  for (const span of [...hidden, ...markup, ...definitions]) findIds(text, span, mentions);
  return new Map(mentions.filter(({ session }) => !session).map(({ id, group }) => [id, group]));
}

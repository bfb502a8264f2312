import type { Citation, Handoff, SectionRole } from "../../handoff/handoff";
import type { LogItem } from "../../log/item";
import { spanAt } from "../../markdown/spans";
import { cached } from "../../platform/collections";
import type { Span } from "../../platform/text";
import { gatedItems, itemsById, routineIds } from "./log-index";
import { ownCitations } from "./own-citations";
import { asDump, type Demands, type Dump, hasWordForEach, type Passage, passagesOf } from "./passages";
import { isReasonEnough, waiversIn } from "./waivers";

/** What the mentions of this session's ids amount to. */
export interface References {
  readonly cited: ReadonlySet<string>;
  /** Where they are cited. */
  readonly passages: readonly Passage[];
  /** With their reasons. */
  readonly waived: ReadonlyMap<string, string>;
  readonly waivedWithoutReason: ReadonlyMap<string, Span>;
  /** With the first mention in Not Yet Filed. */
  readonly unfiled: ReadonlyMap<string, Span>;
  readonly dumps: readonly Dump[];
}

const NO_LOG: readonly LogItem[] = [];
const referencesByLog = cached((handoff: Handoff) => cached((items: readonly LogItem[]) => sortOut(handoff, items)));

export function referencesOf(handoff: Handoff, items: readonly LogItem[] = NO_LOG): References {
  return referencesByLog(handoff)(items);
}

function sortOut(handoff: Handoff, items: readonly LogItem[]): References {
  const cited = new Set<string>();
  const passages: Passage[] = [];
  const waived = new Map<string, string>();
  const waivedWithoutReason = new Map<string, Span>();
  const unfiled = new Map<string, Span>();
  const dumps: Dump[] = [];

  const gated = new Set(gatedItems(handoff, items).map(({ id }) => id));
  const known = itemsById(items);
  // Unknown ids weigh too, or `[d1-d99]` would pass for a short LOG.
  const isGated = (id: string): boolean => gated.has(id) || (!known.has(id) && /^[dar]/.test(id));
  const takesRoom = (id: string): boolean => !routineIds(items).has(id);
  const ofCitations: Demands = { isGated, takesRoom, areWordsEnough: hasWordForEach };
  const ofWaivers: Demands = { isGated, takesRoom, areWordsEnough: (words, ids) => isReasonEnough(words, ids, known) };
  const idsThatCount = (passage: Passage, demands: Demands): string[] => {
    const dump = asDump(handoff, passage, demands);
    if (dump) dumps.push(dump);
    return dump ? [] : passage.citations.map(({ id }) => id);
  };

  const sections = handoff.sections.map(({ heading, body, roles }) => ({ start: heading.start, end: body.end, roles }));
  const rolesAt = ({ start }: Span): readonly SectionRole[] => spanAt(sections, start)?.roles ?? [];
  const { markup, definitions } = handoff.markdown;
  // `[d3]: duplicate` under Waived has the shape of a link definition, but every waiver is shown in the briefing.
  const isSeen = ({ span }: Citation): boolean =>
    !spanAt(markup, span.start) && (!spanAt(definitions, span.start) || rolesAt(span).includes("waived"));
  for (const passage of passagesOf(handoff, ownCitations(handoff, items).filter(isSeen))) {
    const roles = rolesAt(passage);
    if (roles.includes("unfiled")) {
      for (const { id, group } of passage.citations) if (!unfiled.has(id)) unfiled.set(id, group);
    } else if (roles.includes("waived")) {
      for (const waiver of waiversIn(handoff, passage)) {
        if (waiver.reason) for (const id of idsThatCount(waiver, ofWaivers)) waived.set(id, waiver.reason);
        else for (const { id, group } of waiver.citations) waivedWithoutReason.set(id, group);
      }
    } else {
      const ids = idsThatCount(passage, ofCitations);
      for (const id of ids) cited.add(id);
      if (ids.length > 0) passages.push(passage);
    }
  }
  return { cited, passages, waived, waivedWithoutReason, unfiled, dumps };
}

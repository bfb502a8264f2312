import { cached } from "../../../src/platform/collections";
import type { Span } from "../../../src/platform/text";
import { type Analysis, citedItem, type ItemStatus } from "./analysis";

/** An id, or a range of ids, as it is drawn in the source and the preview. */
export interface Chip extends Span {
  /** The first id of a range. */
  readonly id: string;
  readonly session?: string;
  readonly status: ItemStatus | "plain" | "inherited" | "unknown";
}

/** In the order of the text. Without a LOG nothing is known of an id, so none is marked as wrong. */
export const chipsOf = cached(findChips);

function findChips(analysis: Analysis): readonly Chip[] {
  return analysis.handoff.citations
    .filter(({ span }, index, all) => all[index - 1]?.span.start !== span.start)
    .map(({ id, session, span }) => ({ ...span, id, session, status: statusOf(analysis, id, session) }));
}

function statusOf(analysis: Analysis, id: string, session: string | undefined): Chip["status"] {
  if (session) return "inherited";
  if (analysis.context.items && !citedItem(analysis, { id })) return "unknown";
  return analysis.statuses.get(id) ?? "plain";
}

import { itemText, type ItemType, type LogItem } from "../../../src/log/item";
import { cached } from "../../../src/platform/collections";

export interface LogFilter {
  readonly query: string;
  /** `gated` is all that the handoff has to answer for. */
  readonly kind: ItemType | "all" | "gated";
  readonly unreferencedOnly: boolean;
}

export const NO_FILTER: LogFilter = { query: "", kind: "all", unreferencedOnly: false };

const textToSearch = cached((item: LogItem) => `[${item.id}] ${itemText(item)}`.toLowerCase());

export function queryWords(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

/** The items of that kind in which every word of the query occurs. A word may also be the item's id. */
export function searchItems(items: readonly LogItem[], query: string, kind: LogFilter["kind"]): LogItem[] {
  const words = queryWords(query);
  return items.filter(
    (item) =>
      (kind === "all" || (kind === "gated" ? item.gate : item.type === kind)) &&
      words.every((word) => word === item.id || textToSearch(item).includes(word)),
  );
}

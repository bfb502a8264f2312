import type { ItemPart } from "./item";

const ANCHOR_LENGTH = 64;
const FIRST_REACH = 96;
const SURROGATE = /[\ud800-\udbff]/;

/** The first 64 characters of an item's first part, in lower case with white space folded, as the Python skill has it. */
export function anchorOf(parts: readonly ItemPart[]): string {
  const text = parts[0]?.text ?? "";
  // Folding all of a long message would cost more than the rest of its item.
  for (let reach = FIRST_REACH; ; reach *= 4) {
    const head = text
      .slice(0, reach)
      .replace(/\s{2,}|[^\S ]/g, " ")
      .trim()
      .toLowerCase();
    const hasPairs = SURROGATE.test(head);
    if (reach < text.length && head.length <= (hasPairs ? 2 : 1) * ANCHOR_LENGTH) continue;
    // Python counts code points.
    return hasPairs ? Array.from(head).slice(0, ANCHOR_LENGTH).join("") : head.slice(0, ANCHOR_LENGTH);
  }
}

import { oneLine } from "../text";
import type { ItemPart } from "./item";

const ANCHOR_LENGTH = 64;
const ENOUGH_TO_FOLD = 160;

/** The first 64 characters of an item's first part, in lower case with white space folded, as the Python skill has it. */
export function anchorOf(parts: readonly ItemPart[]): string {
  const text = parts[0]?.text ?? "";
  let folded = oneLine(text.slice(0, ENOUGH_TO_FOLD));
  if (folded.length <= 2 * ANCHOR_LENGTH && text.length > ENOUGH_TO_FOLD) folded = oneLine(text);
  const head = folded.slice(0, 2 * ANCHOR_LENGTH).toLowerCase();
  // Python counts code points.
  return /[\ud800-\udbff]/.test(head)
    ? Array.from(head).slice(0, ANCHOR_LENGTH).join("")
    : head.slice(0, ANCHOR_LENGTH);
}

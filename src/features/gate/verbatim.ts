import { replaceIds } from "../../handoff/citations";
import { itemText, type LogItem } from "../../log/item";
import { foldLetters, lettersOf, splitsWord } from "../../markdown/words";
import { cached } from "../../platform/collections";

const CUT = /…|\.\.\.|⋯/;
/** Keeps the search linear in an item that repeats itself. */
const MOST_TRIES = 200;

/** An item's letters and digits, with the place of each in its folded text. */
interface Letters {
  readonly letters: string;
  readonly folded: string;
  readonly places: Uint32Array;
}

const lettersOfItem = cached((item: LogItem): Letters => {
  const folded = foldLetters(itemText(item));
  const places = new Uint32Array(folded.length);
  let letters = "";
  for (const { 0: run, index } of folded.matchAll(/[\p{L}\p{N}]+/gu)) {
    for (let step = 0; step < run.length; step++) places[letters.length + step] = index + step;
    letters += run;
  }
  return { letters, folded, places };
});

/** Whether the item holds the quote as whole words, with each stretch between `…` cuts in order. */
export function says(item: LogItem, quote: string): boolean {
  if (item.parts.some(({ text }) => holdsExactly(text, quote))) return true;
  const said = lettersOfItem(item);
  if (holdsInOrder(said, quote)) return true;
  // A quote may mask a secret that an unredacted LOG still has, and escape what Markdown would swallow.
  const unmasked = quote.replace(/\[REDACTED:[\w-]{1,60}\]/g, " … ").replace(/&(?:lt|gt|amp|quot|nbsp);/g, " ");
  return holdsInOrder(
    said,
    replaceIds(unmasked, () => " … "),
  );
}

function holdsExactly(text: string, quote: string): boolean {
  if (text === quote) return true;
  const start = text.indexOf(quote);
  return start >= 0 && !splitsWord(text, start) && !splitsWord(text, start + quote.length);
}

function holdsInOrder(said: Letters, quote: string): boolean {
  const stretches = quote.split(CUT);
  let position = 0;
  return stretches.every((stretch, index) => {
    // Handoff itself may shorten a text in the middle of a word, and then puts `…` right after the letters.
    const mayEndInWord = /\S$/.test(stretch) && /^(?:\s|$)/.test(stretches[index + 1] ?? "end");
    const letters = lettersOf(stretch);
    if (letters) position = endOfStretch(said, letters, position, mayEndInWord);
    return position >= 0;
  });
}

/** Where the first occurrence from `from` on ends that splits no word, or -1. */
function endOfStretch(
  { letters, folded, places }: Letters,
  stretch: string,
  from: number,
  mayEndInWord: boolean,
): number {
  let start = letters.indexOf(stretch, from);
  for (let tries = 0; start >= 0 && tries < MOST_TRIES; tries++) {
    const end = start + stretch.length;
    const endsWell = mayEndInWord || !splitsWord(folded, (places[end - 1] ?? 0) + 1);
    if (endsWell && !splitsWord(folded, places[start] ?? 0)) return end;
    start = letters.indexOf(stretch, start + 1);
  }
  return -1;
}

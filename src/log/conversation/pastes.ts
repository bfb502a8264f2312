// A paste stays whole in the LOG. Everywhere else it folds to the words typed around it and its first lines.
import { splitsWord } from "../../markdown/words";
import { shorten } from "../../platform/text";

/** A shorter message is never folded, and neither is a shorter run of pasted lines. */
const LONG_MESSAGE = 1000;
const LONG_PASTE = 400;
const FIRST_LINES = 3;
const FIRST_LINES_LENGTH = 240;
/** People type before and after what they paste, so only this much of each end of a huge message is looked at. */
const REACH = 100_000;

const CUT = "…";
const PASTE_OPENS = /^\s{0,40}(?:```|~~~|<pasted_content\b)/;
const PASTE_CLOSES = /^\s{0,40}(?:(?:```|~~~)[`~]{0,20}\s{0,40}$|<\/pasted_content\b)/;
const LIST_ITEM = /^\s{0,12}(?:[-*+•]|\d{1,3}[.)]) /;
const MACHINE_LINE = /^(?:\t| {2})|\d\d:\d\d:\d\d|\.\w{1,5}:\d|^(?:[{}[\]$>+@|]|={3}|-{3})|[;{}]$/;

/** The message with each long paste cut to its first lines and `…`. All that is kept is verbatim and in order. */
export function foldPastes(message: string): string {
  if (message.length <= LONG_MESSAGE) return message;
  if (message.length > 2 * REACH) {
    const [head, tail] = [message.slice(0, REACH), message.slice(-REACH)].map((end) => foldPastes(end.toWellFormed()));
    return keepEnds(`${head}\n${CUT}\n${tail}`, 2 * LONG_MESSAGE);
  }
  const lines = message.split("\n");
  const pasted = markPasted(lines);
  const kept: string[] = [];
  for (let start = 0; start < lines.length;) {
    const next = pasted.indexOf(!pasted[start], start);
    const end = next < 0 ? lines.length : next;
    const run = lines.slice(start, end).join("\n");
    kept.push(pasted[start] && run.length > LONG_PASTE ? firstLinesOf(lines.slice(start, end)) : run);
    start = end;
  }
  return kept.join("\n");
}

function firstLinesOf(paste: readonly string[]): string {
  const first = shorten(paste.slice(0, FIRST_LINES).join("\n"), FIRST_LINES_LENGTH);
  const closing = PASTE_OPENS.test(paste[0] ?? "") && PASTE_CLOSES.test(paste.at(-1) ?? "") ? paste.slice(-1) : [];
  return [first, ...(first.endsWith(CUT) ? [] : [CUT]), ...closing].join("\n");
}

/** Which lines were pasted: those between marks, those that no person would type, and short gaps between such lines. */
function markPasted(lines: readonly string[]): boolean[] {
  let isOpen = false;
  const pasted = lines.map((line) => {
    const wasOpen = isOpen;
    isOpen = wasOpen ? !PASTE_CLOSES.test(line) : PASTE_OPENS.test(line);
    return wasOpen || isOpen || looksPasted(line);
  });
  let previous = -1;
  for (const [index, isPasted] of [...pasted.entries()]) {
    if (!isPasted) continue;
    if (previous >= 0 && !lines.slice(previous + 1, index).some(isRemark)) pasted.fill(true, previous, index);
    previous = index;
  }
  return pasted;
}

function looksPasted(line: string): boolean {
  const start = line.slice(0, 300).trimEnd();
  if (start === "" || LIST_ITEM.test(start)) return false;
  if (/^[\p{L}'’,]+(?: [\p{L}'’,]+){4}/u.test(start) && !/[;{}]$/.test(start)) return false;
  const marks = start.replace(/[\p{L}\p{M} ,.'’?!，。？！、]/gu, "").length;
  return MACHINE_LINE.test(start) || marks > start.length / 3;
}

/** Between pasted lines, whether a line may be the user's: programs seldom print a question or several plain words. */
function isRemark(line: string): boolean {
  const start = line.slice(0, 300).trim();
  return (
    /[?？]$|[\u3040-\u9fff]{4}/.test(start) || /^(?:[-*] |\d{1,3}[.)] )?[\p{L}'’,]+(?: [\p{L}'’,]+){2}/u.test(start)
  );
}

/** At most `limit` characters from the two ends of a text, which is where people put what they want. */
export function keepEnds(text: string, limit: number): string {
  if (text.length <= limit) return text;
  let start = limit < 240 ? text.length : text.length - Math.floor(limit / 4);
  while (start < text.length && (splitsWord(text, start) || /[\udc00-\udfff]/.test(text.charAt(start)))) start++;
  const tail = text.slice(start).replace(/^\S{0,40}\s+/, "");
  const room = limit - tail.length - (tail ? 1 : 0);
  const space = text.slice(0, room).search(/\s\S{0,30}$/);
  const head = shorten(text, space > room / 2 ? space + 1 : room);
  return tail ? `${head} ${tail}` : head;
}

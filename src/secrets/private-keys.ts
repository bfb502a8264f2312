import type { Span } from "../platform/text";

const MARKER = /-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** One line of a key after its line end, which may be escaped, quoted in Markdown or folded to a space. */
const BODY_LINE =
  /(?:[\s>"'+]|\\[rn]){0,40}(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,100}|[A-Za-z0-9+/=]{16,8000}|[A-Za-z0-9+/]{1,15}={1,2})/y;
const BASE64_LINE = /^[\s>]{0,40}[A-Za-z0-9+/=]{1,100}\r?$/;
const LONGEST_KEY = 20_000;

/** PEM private keys, whole or cut at either end. A marker with no key material beside it is only talk about one. */
export function findPrivateKeys(text: string): Span[] {
  if (!text.includes("PRIVATE KEY")) return [];
  const markers = [...text.matchAll(MARKER)].map((match) => ({
    begins: match[1] === "BEGIN",
    start: match.index,
    end: match.index + match[0].length,
  }));

  const keys: Span[] = [];
  markers.forEach((marker, index) => {
    const previous = markers[index - 1];
    const next = markers[index + 1];
    if (marker.begins) {
      const end = endOfBody(text, marker.end);
      const closed = next && !next.begins && next.start - end < 100;
      if (end > marker.end) keys.push({ start: marker.start, end: closed ? next.end : end });
    } else if (keys.at(-1)?.end !== marker.end) {
      const start = startOfBody(text, Math.max(previous?.end ?? 0, marker.start - LONGEST_KEY), marker.start);
      if (marker.start - start >= 40) keys.push({ start, end: marker.end });
    }
  });
  return keys;
}

function endOfBody(text: string, from: number): number {
  let end = from;
  BODY_LINE.lastIndex = from;
  while (BODY_LINE.test(text)) end = BODY_LINE.lastIndex;
  return end;
}

function startOfBody(text: string, floor: number, markerStart: number): number {
  const lines = text.slice(floor, markerStart).split("\n");
  let start = markerStart - (lines.pop()?.length ?? 0);
  let fullLineStart = markerStart;
  for (const line of lines.reverse()) {
    if (!BASE64_LINE.test(line)) break;
    start -= line.length + 1;
    if (line.length >= 40) fullLineStart = start;
  }
  return fullLineStart;
}

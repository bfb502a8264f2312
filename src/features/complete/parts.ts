/** A part shorter than this is not worth a request: the draft alone all but fills the model's input. */
const SHORTEST_PART = 400;
/** No tokenizer packs more characters than this into a token, on prose or code. */
const MOST_CHARACTERS_PER_TOKEN = 8;

/**
 * The longest opening of a LOG that fits a request, near enough. `tokensWith` counts the whole request around a part.
 * Nothing when there is no room for one.
 */
export async function takePart(
  log: string,
  limit: number,
  tokensWith: (part: string) => Promise<number>,
): Promise<string | undefined> {
  const fixed = await tokensWith("");
  const room = limit - fixed;
  let length = room * MOST_CHARACTERS_PER_TOKEN;
  while (room >= 0 && length >= Math.min(SHORTEST_PART, log.length)) {
    const part = cut(log, length);
    const used = (await tokensWith(part)) - fixed;
    if (used <= room) return part;
    length = Math.floor((0.95 * part.length * room) / used);
  }
  return undefined;
}

/** Cuts between items where it can, else between lines, else between characters. */
function cut(log: string, length: number): string {
  if (log.length <= length) return log;
  const head = log.slice(0, length);
  const end = [head.lastIndexOf("\n### ["), head.lastIndexOf("\n")].find((index) => index >= length / 4);
  return end === undefined ? head.replace(/[\ud800-\udbff]$/, "") : head.slice(0, end);
}

import { plainText } from "../../markdown/inline";
import { shorten } from "../../platform/text";
import { foldHeading, keywordPattern } from "./roles";

const TITLE_LIMIT = 200;
const DONE_WORDS =
  "done|completed?|finished|fixed|resolved|shipped|merged|feito|conclu[ií]d[oa]|hecho|completad[oa]|fait|termin[ée]e?|erledigt|fertig|已完成|完成|完了|済み?|対応済み?|완료";
const DONE_MARK = new RegExp(
  [
    String.raw`^\[[xX✓✔]\]|^[*_]{0,2}(?:~~|<(?:del|s)>|[✅✔✓☑])|[✅✔✓☑]\ufe0f?[*_]{0,2}$`,
    `[(（[【](?:${DONE_WORDS})(?:[)）\\]】]|[,:] | \\d)`,
    `(?:[—–→✅]| -) ?[*_]{0,2}(?:${DONE_WORDS})[*_.!]{0,3}(?:$| [(\\d])`,
    `^[*_]{0,2}(?:${DONE_WORDS})[*_]{0,2}(?:$|[:：])`,
  ].join("|"),
  "iu",
);
const LEADING_MARKS =
  /^(?:\[[ xX✓✔~/-]\] ?|\d{1,3}(?:\.\d{1,2})?[.)、．] ?(?!\d)|(?:[\p{Extended_Pictographic}☐□・•]|\ufe0f|\u200d) ?){1,8}/u;
const NOTHING = keywordPattern(
  "^none|^nothing|^n a$|^no pending|^no remaining|^no open|^nada|^nenhum*|^ningun*|^rien|^aucun*|^keine*|^nichts|^нет$|^无$|^暂无|^没有|^なし|^特になし|^없음",
);

/** A title that starts like `2.`, `P1` or `Phase 3`. */
export const NUMBERED = /^[^\p{L}\p{N}]{0,6}(?:\p{L}{1,10} ?)?(?:\d{1,3}|[A-Z](?=[.):]))(?!\d)/u;
export const CHECKBOX = /^\[[ xX✓✔~/-]\]/;

/** Whether a step's line, or a table's status cell, says that it is finished. */
export function isMarkedDone(source: string): boolean {
  return DONE_MARK.test(
    source
      .normalize("NFC")
      .replace(/^\d{1,3}[.)] /, "")
      .replace(/^\[ \] /, ""),
  );
}

export function stepTitle(source: string): string {
  return shorten(
    plainText(source.slice(0, 2000))
      .normalize("NFC")
      .replace(LEADING_MARKS, "")
      .replace(/[:：]$/, ""),
    TITLE_LIMIT,
  );
}

/** Whether a title is a template's line that nobody filled in, such as `[next step]`, `<what to do>` or `TBD`. */
export function isUnfilled(source: string): boolean {
  const text = source
    .replace(/^(?:\d{1,3}[.)] |\[[ xX]\] |[*_\s])+|(?<![*_\s])[*_\s]+$/g, "")
    .replace(/^[\p{L} ]{1,12}\d{0,2}[*_]*[:：][*_ ]*(?=[[<{])/u, "");
  return /^(?:\[[^\]]*\]|<[^>]*>|\{.*\}|\.{3}|…|tbd|todo|xxx+|(?:step|task|item|action) \d+)[.:]?$/i.test(text);
}

/** Whether the words only say that there is nothing to list. */
export function saysNothing(source: string): boolean {
  const words = foldHeading(source);
  return words === "" || (words.length < 60 && NOTHING.test(words));
}

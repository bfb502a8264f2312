// What the wording of a statement suggests. These are guesses: they order and sort the user's words, and drop none.
import { foldLetters } from "../../markdown/words";
import { type LogItem, ownParts } from "../item";

/** Matches folded text: whole words, written without accents, and phrases of scripts that have no spaces. */
export function cues(words: string, unspaced: string): RegExp {
  return new RegExp(String.raw`\b(?:${words})\b|${unspaced}`);
}

// The cues below are in English, Portuguese, Spanish, French, German, Chinese, Japanese and Korean.
export const DEAD_END = cues(
  "(?:did ?n[o']?t|wo ?n't|will not|never) work(?:ed)?|(?:we|i) (?:already )?tried|already tried|dead end|ruled? out|" +
    "give up on|forget about|scrap|abandon|nao (?:funcionou|deu certo)|ja (?:tentamos|tentei)|descart(?:a|e|ar|ado)|" +
    "desist[ae]|no funciono|ya probamos|n'a pas (?:marche|fonctionne)|deja essaye|hat nicht funktioniert|verwerfen",
  "行不通|试过了|放弃|排除|うまくいかなかった|断念|포기",
);

export const RULE = cues(
  "always|never(?! mind)|from now on|every time|must(?:n't)?|under no circumstances|at all times|as a rule|leave [^ ]{1,60} alone|" +
    "(?:don'?t|do not) (?:ever|touch|change|modify|edit|use|add|commit|push|delete|remove|rename)|" +
    "sempre|nunca|jamais|daqui (?:pra|para) frente|a partir de agora|nao (?:mexa|mexer|toque|altere|use|usar)|" +
    "siempre|no toques|toujours|desormais|ne touche pas|immer|niemals|ab jetzt|auf keinen fall",
  "永远|始终|一律|务必|必须|禁止|以后都|不要[动改用碰]|别[动改碰]|必す|絶対|常に|항상|절대",
);

const CORRECTION = cues(
  "^(?:no|nope|wait|stop|actually|nao|espera|para|nein|non)|don'?t|do not|should ?n[o']?t|let'?s not|instead|rather than|" +
    "wrong|not what|i said|revert|undo|make sure|remember|em vez|errado|desfaca|nao (?:faca|quero|e isso)",
  "不要|不对|不是|不用|别|错了|改成|改为|撤销|记住",
);

/** The start of the user's own words in an item, folded for the cues. */
export function cueText(item: LogItem): string {
  const own = ownParts(item);
  return foldLetters(own.map(({ text }) => text.slice(0, 2000)).join("\n")).replaceAll("’", "'");
}

/** How firmly a statement binds the work that follows: 2 for a rule or a dead end, 1 for a correction or a choice. */
export function bindingForce(item: LogItem): 0 | 1 | 2 {
  const words = cueText(item);
  if (RULE.test(words) || DEAD_END.test(words)) return 2;
  return item.type !== "user_directive" || CORRECTION.test(words) ? 1 : 0;
}

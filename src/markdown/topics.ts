// What a text is about, roughly enough to tell whether two texts have anything in common.
import { foldLetters } from "./words";

const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Frequent words that give a language away. */
const FUNCTION_WORDS = {
  en: words(`the and that this with for are was were have has not you can its but from they then than what when which
    will would should could there their them here about into through also just any all each our out how why yes did does
    been being let lets please now is it to of we in be`),
  pt: words(
    "que nao uma para com por mais como mas foi ser sao isso esse essa este esta dos das nos pelo pela voce tem sim de em um os",
  ),
  es: words("los las una con por pero como del esto eso hay muy tambien ahora el"),
  fr: words("les des une est pas pour avec dans qui sur nous vous mais cette le et"),
  de: words("der die das und nicht ist mit ein eine wir auf bitte auch oder den"),
};
/** Words with which one can speak of any conversation. */
const EMPTY_WORDS =
  words(`talk talked talking discuss discussed discussion discussions thing things stuff number various several
  some many few other others more rest remaining together went going gone get got make made take took done doing work worked
  user users said says asked asks told wanted wants gave given request requests point points topic topics item items matter matters
  detail details direction directions instruction instructions question questions answer answered handled addressed covered
  dealt noted mentioned considered reviewed followed everything session conversation earlier above see general misc course well over
  along way during lot usuario coisas varias varios assuntos pontos falamos conversamos discutimos juntos sobre tudo sessao
  我们 讨论 一些 事情 用户 问题 内容 一起 很多 处理 已经 这些 各种`);

const SCRIPTS = {
  unspaced: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu,
  cyrillic: /\p{sc=Cyrillic}/gu,
  arabic: /\p{sc=Arabic}/gu,
};
const UNSPACED = new RegExp(`${SCRIPTS.unspaced.source}+`, "gu");
const STEM_LENGTH = 4;
/** A paste says no more about its topic after this. */
const READ_LENGTH = 20_000;

function spacedWords(text: string): string[] {
  const parted = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").replace(UNSPACED, " ");
  return foldLetters(parted).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The starts of a text's telling words, and the pairs of characters of scripts that have no spaces. */
export function topicsOf(whole: string): Set<string> {
  const text = whole.slice(0, READ_LENGTH);
  const isTelling = (word: string): boolean =>
    !EMPTY_WORDS.has(word) && !Object.values(FUNCTION_WORDS).some((list) => list.has(word));
  const stems = spacedWords(text)
    .filter((word) => (word.length > 2 || /\d/.test(word)) && isTelling(word))
    .map((word) => word.replace(/(?<=.{3})(?:ing|ed|s)$/, "").slice(0, STEM_LENGTH));
  const pairs = (text.match(UNSPACED) ?? []).flatMap((run) =>
    Array.from(run.slice(1), (_, at) => run.slice(at, at + 2)),
  );
  return new Set([...stems, ...pairs.filter(isTelling)]);
}

/** The name of a script or a language. Undefined when the text is too short to tell. */
export function languageOf(whole: string): string | undefined {
  const text = whole.slice(0, READ_LENGTH);
  const script = Object.entries(SCRIPTS).find(([, letters]) => (text.match(letters)?.length ?? 0) > text.length / 8);
  if (script) return script[0];
  const used = spacedWords(text);
  const counts = Object.entries(FUNCTION_WORDS).map(
    ([name, list]) => [name, used.filter((word) => list.has(word)).length] as const,
  );
  const [first, second] = counts.sort((a, b) => b[1] - a[1]);
  return first && first[1] > (second?.[1] ?? 0) ? first[0] : undefined;
}

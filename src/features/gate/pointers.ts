import { isBlank } from "../../handoff/blanks";
import { replaceIds } from "../../handoff/citations";
import { wordsOf } from "../../markdown/words";

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(" "));

const POINTING = wordSet(
  "see refer read follow consult per cf described documented outlined specified above below same details " +
    "ver veja vide leia ler siga seguir consulte consultar conforme descrito acima abaixo detalhes",
);
const FILLING = wordSet(
  "the a an as at in of to for and it is are on more all full just please do what says there continue with from " +
    "plan doc docs document file spec readme issue ticket pr log notes section step steps phase item part instructions " +
    "o os as no na em de da e para mais como plano documento arquivo secao passo passos fase etapa",
);
const CHINESE_POINTING = /参见|详见|参考|参照|按照|同上|见/g;
const CHINESE_FILLING = /计划|文档|文件|上文|下文|执行|说明|步骤|[请中的第节步]/g;

/** Whether nothing is left of an action once links, paths, ids and words such as "see the plan" are taken out. */
export function onlyPoints(action: string): boolean {
  if (action.length > 300 || isBlank(action)) return false;
  const unlinked = replaceIds(action, () => " ").replace(/\[[^[\]]*\]\([^()]*\)/g, " ");
  const prose = unlinked
    .split(/[\s，。：]+/)
    .map((token) => (/\w[/.]\w/.test(token) ? token.replace(/[!-~]+/g, " ") : token))
    .join(" ");
  const words = wordsOf(prose.replace(CHINESE_POINTING, " see ").replace(CHINESE_FILLING, " "))
    .split(" ")
    .filter((word) => !/^[a-z]?\d*$/.test(word));
  // A bare script is a command to run, but a bare document or id is a pointer.
  if (words.length === 0) return unlinked !== action || /\.(?:md|txt|rst|pdf)\b|:\/\//.test(action);
  return words.some((word) => POINTING.has(word)) && words.every((word) => POINTING.has(word) || FILLING.has(word));
}

import { replaceIds } from "../../../handoff/citations";
import { agentMessages, type Turn, turnsOf } from "../../../log/conversation/turns";
import { itemText, type LogItem } from "../../../log/item";
import { spanAt, textOf } from "../../../markdown/spans";
import { languageOf, topicsOf } from "../../../markdown/topics";
import { cached } from "../../../platform/collections";
import { spanOfIds } from "../passages";
import { referencesOf } from "../references";
import type { Report, Rule } from "../rule";

/** From this many statements on, a word in common with one of them may be chance. */
const MANY = 4;
/** How many words such a passage must share with the agent's conclusions instead. */
const SHARED_WITH_OUTCOMES = 4;

/** How many words a passage on few statements must share with the agent's other messages in those turns. */
const SHARED_ON_THE_WAY = 2;

const turnsById = cached(
  (items: readonly LogItem[]) => new Map(turnsOf(items).map((turn) => [turn.statement?.id, turn])),
);
const saidIn = ({ statement, repliesTo }: Turn): string =>
  `${statement ? itemText(statement) : ""}\n${repliesTo?.text ?? ""}`;
const topicsSaid = cached((turn: Turn) => topicsOf(replaceIds(saidIn(turn), () => " ")));
const topicsConcluded = cached(({ conclusion }: Turn) => topicsOf(conclusion ? itemText(conclusion) : ""));
const topicsOnTheWay = cached(({ following }: Turn) => topicsOf(agentMessages(following).map(itemText).join("\n")));
const usersLanguage = cached((items: readonly LogItem[]) =>
  languageOf(
    items
      .filter(({ gate }) => gate)
      .map(itemText)
      .join("\n"),
  ),
);

/** A paraphrase may use none of the user's words, so what the agent said in the same turn counts too. */
function sharesSubstance(words: string, turns: readonly Turn[]): boolean {
  const own = [...topicsOf(words)];
  const met = turns.filter((turn) => own.some((topic) => topicsSaid(turn).has(topic)));
  if (met.length >= turns.length / MANY) return true;
  const sharedWith = (topicsIn: (turn: Turn) => Set<string>): number =>
    own.filter((topic) => turns.some((turn) => topicsIn(turn).has(topic))).length;
  if (turns.length >= MANY) return sharedWith(topicsConcluded) >= SHARED_WITH_OUTCOMES;
  return sharedWith(topicsConcluded) >= 1 || sharedWith(topicsOnTheWay) >= SHARED_ON_THE_WAY;
}

/** The passages that were found sound against a LOG. The gate runs at each keystroke, which changes only one. */
const soundPassages = cached<readonly LogItem[], Set<string>>(() => new Set());

export const citationWeak: Rule = {
  formats: ["prd"],
  check(handoff, { items }) {
    if (!items) return [];
    const sound = soundPassages(items);
    const steps = handoff.steps.map(({ span }) => span);
    return referencesOf(handoff, items).passages.flatMap((passage): Report | [] => {
      const text = textOf(handoff.text, spanAt(steps, passage.start) ?? passage);
      const key = `${passage.citations.map(({ id }) => id).join()} ${text}`;
      if (sound.has(key)) return [];
      const cited = [...new Set(passage.citations.flatMap(({ id }) => turnsById(items).get(id) ?? []))];
      const turns = cited.filter((turn) => !turn.routine && !turn.statement?.partial && topicsSaid(turn).size > 0);
      const words = replaceIds(text, () => " ");
      if (turns.length === 0 || sharesSubstance(words, turns)) {
        sound.add(key);
        return [];
      }

      const written =
        languageOf(words) ??
        languageOf(textOf(handoff.text, { start: Math.max(0, passage.start - 500), end: passage.end + 500 }));
      const spoken = languageOf(turns.map(saidIn).join("\n")) ?? usersLanguage(items);
      if (written !== (spoken ?? "en")) return [];
      return {
        code: "citation-weak",
        span: spanOfIds(passage),
        ids: turns.flatMap(({ statement }) => statement?.id ?? []),
      };
    });
  },
};

// What the index holds of one session.
import { cues, RULE } from "../../log/conversation/cues";
import { foldPastes } from "../../log/conversation/pastes";
import { isQuestion, sentencesOf } from "../../log/conversation/sentences";
import { turnsOf } from "../../log/conversation/turns";
import { itemText, type LogItem } from "../../log/item";
import { foldLetters } from "../../markdown/words";
import type { AgentId } from "../../sessions/session";
import { termsOf } from "./terms";

/** How much of an item can be found. `show` gives all of it. */
const INDEXED_CHARACTERS = { user: 200_000, agent: 20_000 };
const LONGEST_WISH = 240;
const PREFERENCE = cues(
  "prefer|don'?t|do not|avoid|stop|instead of|rather than|make sure|remember|^(?:please )?(?:use|keep|no|only|write)|" +
    "prefiro|prefira|evite|em vez de|^(?:use|usa|mantenha|nao|sem)",
  "不要|请用|使用|优先|记住|别",
);

export type Speaker = "user" | "agent";

export interface IndexedItem {
  readonly id: string;
  readonly at: string;
  readonly who: Speaker;
  /** Each with a space before and after it. */
  readonly terms: string;
  /** For a statement of the user: the absolute paths that were edited in its turn. */
  readonly edited?: readonly string[];
  /** Those of its sentences that say how work should be done. */
  readonly wishes?: readonly string[];
}

export interface SessionFacts {
  readonly session: string;
  readonly agent: AgentId;
  /** The project that the session ran in. */
  readonly root: string;
}

export interface Shard extends SessionFacts {
  readonly items: readonly IndexedItem[];
}

export function shardOf(
  facts: SessionFacts,
  items: readonly LogItem[],
  editsByTurn: Readonly<Record<string, readonly string[]>>,
): Shard {
  const routine = new Set(turnsOf(items).flatMap(({ statement, routine }) => (routine && statement ? statement : [])));
  const indexed = items
    .filter(({ type }) => type !== "event")
    .map((item): IndexedItem => {
      const who = isUsers(item) ? "user" : "agent";
      const terms = ` ${termsOf(itemText(item).slice(0, INDEXED_CHARACTERS[who])).join(" ")} `;
      const wishes = item.gate && !routine.has(item) ? wishesOf(item) : [];
      return {
        id: item.id,
        at: item.ts,
        who,
        terms,
        edited: editsByTurn[item.id],
        ...(wishes.length > 0 && { wishes }),
      };
    });
  return { ...facts, items: indexed };
}

/** Words that the user rewound past are still theirs. */
export function isUsers({ type, gate, retracted }: LogItem): boolean {
  return gate || (retracted === true && ["user_directive", "ask_answer", "tool_rejection"].includes(type));
}

function wishesOf({ parts }: LogItem): string[] {
  return parts
    .filter(({ role }) => role === "text" || role === "notes")
    .flatMap(({ text }) => sentencesOf(foldPastes(text).slice(0, INDEXED_CHARACTERS.agent)))
    .filter((sentence) => sentence.text.length <= LONGEST_WISH && !isQuestion(sentence))
    .map(({ text }) => text)
    .filter((text) => [RULE, PREFERENCE].some((cue) => cue.test(foldLetters(text).replaceAll("’", "'"))));
}

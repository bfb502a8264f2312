// What a LOG tells a successor, as plain data of a bounded size. `briefing-recap.ts` puts it into words.
import { gistOfMessage } from "../../log/conversation/conclusions";
import { bindingForce } from "../../log/conversation/cues";
import { foldPastes } from "../../log/conversation/pastes";
import { summaryParts } from "../../log/conversation/summaries";
import { type ReplyContext, type Turn, turnsOf } from "../../log/conversation/turns";
import { itemText, type LogItem, ownParts } from "../../log/item";
import type { SessionWork } from "../../log/session-work";
import { oneLine, shorten } from "../../platform/text";
import { redact } from "../../secrets/redact";

export interface RecapStatement {
  readonly id: string;
  /** Verbatim, with pastes folded. */
  readonly text: string;
  readonly hasPaste: boolean;
  /** A question of the agent's, or the call that the user rejected. Its id is the statement's when the item holds both. */
  readonly repliesTo?: ReplyContext & { readonly rejected?: boolean };
  /** From `bindingForce`. */
  readonly force: number;
}

/** A closing message of the agent's, as its most telling sentences at two lengths. */
export interface RecapConclusion {
  readonly id: string;
  readonly brief: string;
  readonly full: string;
}

export interface Exchange {
  readonly statement?: RecapStatement;
  readonly conclusion?: RecapConclusion;
}

export interface Recap {
  /** Oldest first. The last conclusion is not among them. */
  readonly exchanges: readonly Exchange[];
  readonly lastConclusion?: RecapConclusion;
  /** The id of the last statement, when the agent reached no conclusion after it. */
  readonly unanswered?: string;
  /** Parts of what the agent wrote when its context was last compacted. */
  readonly summary?: { readonly id: string } & ReturnType<typeof summaryParts>;
  readonly work: Omit<SessionWork, "edits_by_turn">;
}

export const BRIEF_CONCLUSION = 300;
export const FULL_CONCLUSION = 1000;
/** No budget has room for more, and the LOG has the rest. */
const MOST_CONCLUSIONS = 200;
/** What the user rejected is the agent's text, and may be a whole plan. */
const LONGEST_REJECTED = 300;

/** `isWanted` picks the items to tell, such as those that the handoff does not quote. */
export function recapOf(
  items: readonly LogItem[],
  { edits_by_turn, ...work }: SessionWork,
  isWanted: (item: LogItem, repliesTo?: ReplyContext) => boolean,
): Recap {
  const turns = turnsOf(items);
  const concluded = turns.filter(({ conclusion }) => conclusion).slice(-MOST_CONCLUSIONS);
  const told = new Set(concluded);
  const exchanges = turns.map((turn, index): Exchange => {
    const { statement, repliesTo, conclusion } = turn;
    const next = turns[index + 1];
    const asked = next ? next.repliesTo?.text : work.waiting?.question;
    return {
      statement: statement && isWanted(statement, repliesTo) ? statementOf(statement, turn) : undefined,
      conclusion: conclusion && told.has(turn) && isWanted(conclusion) ? conclusionOf(conclusion, asked) : undefined,
    };
  });
  const lastIndex = turns.findLastIndex(({ conclusion }) => conclusion);
  const last = turns.at(-1);
  const summary = items.findLast(({ type, retracted }) => type === "agent_summary" && !retracted);
  return {
    exchanges: exchanges
      .map((exchange, index) => (index === lastIndex ? { statement: exchange.statement } : exchange))
      .filter(({ statement, conclusion }) => statement ?? conclusion),
    lastConclusion: exchanges[lastIndex]?.conclusion,
    unanswered: last && !last.conclusion && !last.routine ? last.statement?.id : undefined,
    summary: summary && { id: summary.id, ...summaryParts(redact(itemText(summary))) },
    work,
  };
}

/** Redacted before it is cut, as half a secret is no longer recognised. */
function statementOf(item: LogItem, { repliesTo }: Turn): RecapStatement {
  const { id, parts } = item;
  const whole = redact(
    ownParts(item)
      .map(({ text }) => text)
      .join("\n"),
  );
  const text = foldPastes(whole);
  const context = parts.find(({ role }) => role === "question" || role === "rejected");
  const rejected = context?.role === "rejected";
  const asked = context && shorten(oneLine(redact(context.text)), rejected ? LONGEST_REJECTED : Infinity);
  return {
    id,
    text,
    hasPaste: text !== whole,
    repliesTo: asked ? { id, text: asked, rejected } : repliesTo && { ...repliesTo, text: redact(repliesTo.text) },
    force: bindingForce(item),
  };
}

function conclusionOf(item: LogItem, shownElsewhere: string | undefined): RecapConclusion | undefined {
  const message = redact(itemText(item));
  const [brief = "", full] = [BRIEF_CONCLUSION, FULL_CONCLUSION].map((limit) =>
    gistOfMessage(message, limit, shownElsewhere),
  );
  return full ? { id: item.id, brief, full } : undefined;
}

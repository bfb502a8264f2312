import { handoffArguments } from "../../sessions/words/slash-commands";
import { shorten, withoutRoots } from "../../platform/text";
import { itemText, type LogItem } from "../item";
import { concludes, leadsIntoCall } from "./conclusions";
import { contextOfReply, isRoutineReply } from "./replies";

/** What a reply answers: words of the agent's, or a call that the user had just rejected. */
export interface ReplyContext {
  /** The LOG item that `text` is quoted from. */
  readonly id: string;
  readonly text: string;
}

/** A statement of the user, the work that followed, and the agent's closing message. */
export interface Turn {
  /** Absent only from a first turn, which holds what came before the user said anything. */
  readonly statement?: LogItem;
  readonly repliesTo?: ReplyContext;
  /** It only thanks, or asks for a chore such as a commit, and decides nothing. */
  readonly routine: boolean;
  /** Everything after the statement and before the next, rewound items and the conclusion included. */
  readonly following: readonly LogItem[];
  /** The agent's last message that says more than what it is about to do. */
  readonly conclusion?: LogItem;
}

const LONGEST_REJECTED = 200;

const turnsByLog = new WeakMap<readonly LogItem[], readonly Turn[]>();

/** A LOG as a conversation. Every item is in exactly one turn. The result is kept for as long as the array is. */
export function turnsOf(items: readonly LogItem[]): readonly Turn[] {
  const turns = turnsByLog.get(items) ?? readTurns(items);
  turnsByLog.set(items, turns);
  return turns;
}

function readTurns(items: readonly LogItem[]): Turn[] {
  const groups: { statement?: LogItem; following: LogItem[] }[] = [];
  for (const item of items) {
    const current = groups.at(-1);
    if (item.gate) groups.push({ statement: item, following: [] });
    else if (current) current.following.push(item);
    else groups.push({ following: [item] });
  }
  return groups.map(({ statement, following }, index) => ({
    statement,
    following,
    conclusion: conclusionAmong(agentMessages(following)),
    ...readReply(statement, groups[index - 1]?.following ?? []),
  }));
}

function conclusionAmong(messages: readonly LogItem[]): LogItem | undefined {
  return (
    messages.findLast((message) => !leadsIntoCall(itemText(message)) && concludes(itemText(message))) ??
    messages.findLast((message) => concludes(itemText(message)))
  );
}

/** The main agent's messages in a turn. What it says after `/handoff` is about the handoff, and is left out. */
export function agentMessages(following: readonly LogItem[]): LogItem[] {
  const save = following.findIndex((item) => item.type === "event" && handoffArguments(itemText(item)) !== undefined);
  return following.slice(0, save < 0 ? undefined : save).filter(isAgentMessage);
}

function isAgentMessage({ type, source, retracted }: LogItem): boolean {
  return (type === "assistant_text" || type === "diagram") && source === "main" && !retracted;
}

/** The call that an item says the user rejected, with or without words. */
export function rejectedCall({ parts, retracted }: LogItem): string | undefined {
  const call = retracted ? undefined : parts.find(({ role }) => role === "rejected")?.text;
  return call && withoutRoots(call);
}

function readReply(statement: LogItem | undefined, before: readonly LogItem[]): Pick<Turn, "repliesTo" | "routine"> {
  // An answer has its question, and a rejection its call.
  if (statement?.type !== "user_directive") return { routine: false };
  const last = before.findLast((item) => isAgentMessage(item) || rejectedCall(item) !== undefined);
  const rejected = last && rejectedCall(last);
  if (last && rejected)
    return { routine: false, repliesTo: { id: last.id, text: shorten(rejected, LONGEST_REJECTED) } };

  const [reply, message] = [itemText(statement), last ? itemText(last) : ""];
  if (isRoutineReply(reply, message)) return { routine: true };
  const text = last && contextOfReply(reply, message);
  return { routine: false, repliesTo: last && text ? { id: last.id, text } : undefined };
}

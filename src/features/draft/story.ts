// The parts of a draft that come from the conversation: the Summary and the Findings.
import { placeholder } from "../../handoff/blanks";
import { writeId } from "../../handoff/citations";
import { inlineText } from "../../handoff/prd/inline-text";
import { quoteText } from "../../handoff/prd/quote";
import { countFindings, gistOfMessage } from "../../log/conversation/conclusions";
import { foldPastes, keepEnds } from "../../log/conversation/pastes";
import { summaryParts } from "../../log/conversation/summaries";
import { type Turn, turnsOf } from "../../log/conversation/turns";
import { itemText, type LogItem } from "../../log/item";
import { countWords, lettersOf } from "../../markdown/words";
import { oneLine, shorten } from "../../platform/text";
import { callText, type DraftBlock, type DraftFacts, fact, inMarks, type LogFacts, opening, withId } from "./block";
import { fill, PHRASES } from "./phrases";

const LONGEST_TITLE = 120;
/** A statement with fewer words is a greeting or a nudge, and makes no title. */
const TITLE_WORDS = 4;
const LONGEST_REQUEST = 280;
const LONGEST_CONCLUSION = 500;
const LONGEST_SUMMARY_PART = 1500;
/** Findings holds the latest conclusions, and then those that explain the most. */
const LATEST_CONCLUSIONS = 5;
const MOST_CONCLUSIONS = 12;
/** A later summary may forget a dead end that an earlier one names. */
const LATEST_SUMMARIES = 3;

export function summaryBlocks(facts: DraftFacts): DraftBlock[] {
  const title = ownTitle(facts);
  const fallback = titleFromRequest(facts);
  const isQuoted = title === undefined && requestIn(firstRequest(facts)).length <= LONGEST_TITLE;
  return [
    title === undefined ? fallback : opening("summary", "title", inlineText(title)),
    ...summaryLines(facts).filter(({ key }) => key !== "firstRequest" || !isQuoted),
  ];
}

export function titleFromRequest(facts: LogFacts): DraftBlock {
  const title = inlineText(shorten(requestIn(firstRequest(facts)), LONGEST_TITLE));
  return opening("summary", "title", title || placeholder(PHRASES[facts.language].summaryPrompt));
}

/** The user's words have no id here: citing one would pass the item through the gate with nobody having filed it. */
export function summaryLines(facts: LogFacts): DraftBlock[] {
  const phrases = PHRASES[facts.language];
  const { unfinished_call: call, waiting } = facts.work;
  const turns = turnsOf(facts.items);
  const [first, last] = [firstRequest(facts), turns.at(-1)];
  const isUnanswered = last && last !== first && isRequest(last) && !last.conclusion;
  const conclusion = lastConclusion(turns);
  const gist = conclusion && gistOfMessage(itemText(conclusion), LONGEST_CONCLUSION, waiting?.question);
  const lines = {
    firstRequest: first && `${phrases.firstRequest}: ${inMarks(requestIn(first))}`,
    lastMessage: gist && `${withId(phrases.lastConclusion, conclusion.id)}: ${inMarks(gist)}`,
    lastRequest: isUnanswered && `${phrases.unanswered}: ${inMarks(requestIn(last))}`,
    stopped: call && fill(phrases.stoppedDuring, callText(call)),
    waiting: waiting && `${withId(phrases.waiting, waiting.item)}: ${inMarks(waiting.question)}`,
  };
  return Object.entries(lines).flatMap(([key, line]) => (line ? opening("summary", key, `- ${line}`) : []));
}

function isRequest({ statement, routine }: Turn): boolean {
  return statement?.type === "user_directive" && !routine;
}

function firstRequest({ items }: LogFacts): Turn | undefined {
  const requests = turnsOf(items).filter(isRequest);
  return requests.find((turn) => countWords(requestIn(turn), TITLE_WORDS) >= TITLE_WORDS) ?? requests[0];
}

function requestIn(turn: Turn | undefined): string {
  return turn?.statement ? keepEnds(oneLine(foldPastes(itemText(turn.statement))), LONGEST_REQUEST) : "";
}

/** The session's title, unless it only repeats the first words, else the heading of its last plan. */
function ownTitle({ session, items }: DraftFacts): string | undefined {
  const title = oneLine(session.title);
  const start = lettersOf(title).slice(0, 40);
  const openers = [items.find(({ gate }) => gate), turnsOf(items).find(isRequest)?.statement];
  const isOwn = openers.every((item) => !item || !lettersOf(itemText(item).slice(0, 400)).startsWith(start));
  if (title && isOwn) return shorten(title, LONGEST_TITLE);
  const plan = items.findLast(({ type, retracted }) => type === "plan" && !retracted);
  const heading = plan && /^#{1,2} (.{1,300})/.exec(itemText(plan).trimStart())?.[1];
  return heading && shorten(oneLine(heading), LONGEST_TITLE);
}

function lastConclusion(turns: readonly Turn[]): LogItem | undefined {
  return turns.findLast(({ conclusion }) => conclusion)?.conclusion;
}

export function findingBlocks(facts: LogFacts): DraftBlock[] {
  const quotes = [...summaryQuotes(facts), ...conclusionQuotes(facts)];
  return quotes.length > 0 ? [opening("findings", "lead", PHRASES[facts.language].findingsLead), ...quotes] : [];
}

function conclusionQuotes({ items }: LogFacts): DraftBlock[] {
  const turns = turnsOf(items);
  const inSummary = lastConclusion(turns);
  const all = turns.flatMap(({ conclusion, routine }) =>
    conclusion && conclusion !== inSummary && !routine ? conclusion : [],
  );
  const telling = all
    .slice(0, -LATEST_CONCLUSIONS)
    .map((item) => ({ item, findings: countFindings(itemText(item)) }))
    .filter(({ findings }) => findings > 0)
    .reverse()
    .sort((a, b) => b.findings - a.findings)
    .slice(0, MOST_CONCLUSIONS - LATEST_CONCLUSIONS);
  const chosen = new Set([...all.slice(-LATEST_CONCLUSIONS), ...telling.map(({ item }) => item)]);
  return all
    .filter((item) => chosen.has(item))
    .map((item) => {
      const gist = gistOfMessage(itemText(item), LONGEST_CONCLUSION);
      return fact("findings", `conclusion ${item.id}`, `- ${writeId(item.id)} ${inMarks(gist)}`);
    });
}

/** What was pending is taken only from the last summary, since each one replaces the list of the one before. */
function summaryQuotes({ items, language }: LogFacts): DraftBlock[] {
  const phrases = PHRASES[language];
  const summaries = items
    .filter(({ type, retracted }) => type === "agent_summary" && !retracted)
    .slice(-LATEST_SUMMARIES);
  return summaries.flatMap((summary) => {
    const { errors, pending } = summaryParts(itemText(summary));
    const parts = { summaryErrors: errors, summaryPending: summary === summaries.at(-1) ? pending : undefined };
    return (["summaryErrors", "summaryPending"] as const).flatMap((topic) => {
      const quote =
        parts[topic] && quoteText(`- ${withId(phrases[topic], summary.id)}:`, parts[topic], LONGEST_SUMMARY_PART);
      return quote ? fact("findings", `${topic} ${summary.id}`, quote) : [];
    });
  });
}

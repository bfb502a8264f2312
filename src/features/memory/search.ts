import { resolve } from "node:path";
import MiniSearch from "minisearch";
import { foldPastes } from "../../log/conversation/pastes";
import { turnsOf } from "../../log/conversation/turns";
import { type LogItem, saidText } from "../../log/item";
import { remember } from "../../platform/collections";
import { type Failure, HandoffError } from "../../platform/errors";
import { portableRelative, samePath } from "../../platform/paths";
import { oneLine, shorten } from "../../platform/text";
import type { Work } from "../../platform/work";
import type { AgentId } from "../../sessions/session";
import { Corpus, type CorpusScope, type MemoryPorts, type Source } from "./corpus";
import type { IndexedItem, Shard, Speaker } from "./shard";
import { type QueryTerm, queryTermsOf, termsOf } from "./terms";

const DEFAULT_LIMIT = 10;
const MOST_TERMS = 24;
/** Only this many matches are scored, so that a common word costs no more than a rare one. */
const SCORED = 500;
const RESULT_LENGTH = 300;
const LEAD_LENGTH = 60;

export interface SearchInput extends CorpusScope {
  readonly query: string;
  readonly who?: Speaker;
  readonly agent?: AgentId;
  /** ISO date or time. */
  readonly since?: string;
  readonly limit?: number;
}

export interface SearchResult {
  /** Such as `d3@1a2b3c4d`. A handoff can cite it. */
  readonly ref: string;
  readonly session: string;
  readonly agent: AgentId;
  readonly at: string;
  readonly who: Speaker;
  /** The item's words on one line, or those around the match. */
  readonly text: string;
  /** What a short reply answered. */
  readonly replies_to?: string;
  /** The user rewound past it. */
  readonly retracted?: boolean;
}

export interface SearchResults {
  readonly results: readonly SearchResult[];
  /** No item has every word, so these have only some. */
  readonly partial?: boolean;
  /** Why sessions were left out. */
  readonly problems: readonly Failure[];
}

interface Match extends Omit<Shard, "items"> {
  readonly source: Source;
  readonly item: IndexedItem;
}

/** Items with every word of the query, the user's first, or else those with some. Throws `invalid-query`. */
export async function search(ports: MemoryPorts, input: SearchInput, work?: Work): Promise<SearchResults> {
  const { query, who, agent, limit = DEFAULT_LIMIT } = input;
  const terms = queryTermsOf(query).slice(0, MOST_TERMS);
  const since = input.since === undefined ? -Infinity : Date.parse(input.since);
  if (terms.length === 0) throw new HandoffError({ code: "invalid-query", part: "words" });
  if (Number.isNaN(since)) throw new HandoffError({ code: "invalid-query", part: "date" });

  const corpus = await Corpus.open(ports, input, work);
  const needles = terms.map(({ term, isPrefix }) => (isPrefix ? ` ${term}` : ` ${term} `));
  // One list for each number of terms that matched.
  const byCount: Match[][] = terms.map(() => []);
  await corpus.each(({ items, ...facts }, source) => {
    if (agent !== undefined && facts.agent !== agent) return;
    for (const item of items) {
      if ((who !== undefined && item.who !== who) || Date.parse(item.at) < since) continue;
      const count = needles.filter((needle) => item.terms.includes(needle)).length;
      byCount[count - 1]?.push({ ...facts, source, item });
    }
  }, work);

  const complete = byCount.at(-1) ?? [];
  const likeliest = (complete.length > 0 ? [complete] : byCount.toReversed())
    .flatMap((matches) => matches.sort((a, b) => byUserFirst(a, b) || byBrevity(a, b)))
    .slice(0, Math.max(SCORED, limit));
  const ranked = score(likeliest, terms);
  const chosen = (complete.length > 0 ? ranked.sort(byUserFirst) : ranked).slice(0, limit);
  const results = await resultsOf(corpus, chosen, terms);
  return { results, ...(complete.length === 0 && results.length > 0 && { partial: true }), problems: corpus.problems };
}

const byUserFirst = (a: Match, b: Match): number => Number(b.item.who === "user") - Number(a.item.who === "user");
const byBrevity = (a: Match, b: Match): number => a.item.terms.length - b.item.terms.length;
const byNewest = (a: Match, b: Match): number => Date.parse(b.item.at) - Date.parse(a.item.at);

/** Best first by BM25, and newest first among equals. */
function score(matches: readonly Match[], terms: readonly QueryTerm[]): Match[] {
  const index = new MiniSearch<{ id: number; terms: string }>({
    fields: ["terms"],
    tokenize: (text) => text.trim().split(" "),
    processTerm: (term) => terms.some((wanted) => term.startsWith(wanted.term)) && term,
  });
  index.addAll(matches.map(({ item }, id) => ({ id, terms: item.terms })));
  const hits = index.search(terms.map(({ term }) => term).join(" "), {
    prefix: (_, position) => terms[position]?.isPrefix ?? false,
    boostDocument: (id: number) => (matches[id]?.item.who === "user" ? 2 : 1),
  });
  const scores = new Map(hits.map((hit) => [matches[hit.id as number], hit.score]));
  return matches.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0) || byNewest(a, b));
}

export interface WhyInput extends Omit<CorpusScope, "all"> {
  /** From `cwd`. The file need not exist any more. */
  readonly file: string;
  readonly limit?: number;
}

/** The user's statements whose turns edited a file, in any worktree of the project, newest first. */
export async function why(ports: MemoryPorts, input: WhyInput, work?: Work): Promise<SearchResults> {
  const path = resolve(input.cwd, input.file);
  const real = await ports.files.realPath(path);
  const corpus = await Corpus.open(ports, { cwd: input.cwd }, work);
  const name = portableRelative(corpus.root, real);
  const matches: Match[] = [];
  await corpus.each(({ items, ...facts }, source) => {
    const spellings = [path, real, resolve(facts.root, name)];
    const isIt = (edited: string): boolean => spellings.some((spelling) => samePath(edited, spelling));
    for (const item of items) if (item.edited?.some(isIt)) matches.push({ ...facts, source, item });
  }, work);
  const newest = matches.sort(byNewest).slice(0, input.limit ?? DEFAULT_LIMIT);
  return { results: await resultsOf(corpus, newest, []), problems: corpus.problems };
}

async function resultsOf(
  corpus: Corpus,
  matches: readonly Match[],
  terms: readonly QueryTerm[],
): Promise<SearchResult[]> {
  const read = remember((source: Source) => corpus.read(source));
  const results: SearchResult[] = [];
  for (const {
    source,
    session,
    agent,
    item: { id, at, who },
  } of matches) {
    const items = (await read(source))?.items ?? [];
    const item = items.find((candidate) => candidate.id === id);
    if (!item) continue;
    const asked = turnsOf(items).find(({ statement }) => statement === item)?.repliesTo?.text;
    results.push({
      ref: corpus.refOf(source, id),
      session,
      agent,
      at,
      who,
      text: around(item, terms),
      ...(asked && { replies_to: shorten(oneLine(asked), RESULT_LENGTH) }),
      ...(item.retracted && { retracted: true }),
    });
  }
  return results;
}

/** The stretch of an item that has the most of the terms. */
function around(item: LogItem, terms: readonly QueryTerm[]): string {
  const text = oneLine(terms.length > 0 ? saidText(item) : foldPastes(saidText(item)));
  let best = { start: 0, count: 0 };
  for (
    let start = 0;
    text.length > RESULT_LENGTH && start < text.length && best.count < terms.length;
    start += RESULT_LENGTH / 2
  ) {
    const here = termsOf(text.slice(start, start + RESULT_LENGTH - LEAD_LENGTH));
    const count = terms.filter(({ term }) => here.some((found) => found.startsWith(term))).length;
    if (count > best.count) best = { start, count };
  }
  const wordStart = text.lastIndexOf(" ", best.start) + 1;
  const start = best.start - wordStart < LEAD_LENGTH ? wordStart : best.start;
  return (start > 0 ? "…" : "") + shorten(text.slice(start).toWellFormed(), RESULT_LENGTH);
}

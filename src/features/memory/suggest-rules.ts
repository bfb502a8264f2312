import type { Work } from "../../platform/work";
import { Corpus, type MemoryPorts, type Source } from "./corpus";
import { termsOf } from "./terms";

/** Two sentences say the same when they share this much of their terms. */
const LIKENESS = 0.5;
const FEWEST_TERMS = 2;
const MOST_COMPARED = 3000;
const MOST_SUGGESTED = 10;
const FILLER = new Set(
  termsOf(
    "a an the and or of to in on for with at by from as is are be it this that these those i we you me my our your please " +
      "always never not don t do now again also just here so but should must remember make sure told said " +
      "o os um uma e de da em no na para por com que favor sempre nunca nao",
  ),
);

export interface SuggestedRule {
  /** In the user's latest words. */
  readonly text: string;
  /** One for each session that has it, newest first. */
  readonly refs: readonly string[];
}

interface Wish {
  readonly text: string;
  readonly terms: ReadonlySet<string>;
  readonly source: Source;
  readonly id: string;
  readonly at: string;
}

const contentOf = (text: string): Set<string> => new Set(termsOf(text).filter((term) => !FILLER.has(term)));

function areAlike(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared >= FEWEST_TERMS && shared / (a.size + b.size - shared) >= LIKENESS;
}

/** What the user asked for in several sessions, most often first, without what is like a `settled` rule. */
export async function suggestRules(
  ports: MemoryPorts,
  cwd: string,
  settled: readonly { readonly text: string }[],
  work?: Work,
): Promise<SuggestedRule[]> {
  const corpus = await Corpus.open(ports, { cwd }, work);
  const wishes: Wish[] = [];
  await corpus.each(({ items }, source) => {
    for (const { id, at, wishes: texts = [] } of items)
      for (const text of texts) wishes.push({ text, terms: contentOf(text), source, id, at });
  }, work);

  const groups: { readonly first: Wish; readonly members: Wish[] }[] = [];
  for (const wish of wishes.sort((a, b) => b.at.localeCompare(a.at)).slice(0, MOST_COMPARED)) {
    const group = groups.find(({ first }) => areAlike(first.terms, wish.terms));
    // A session that was forked has its parent's statements, with their times.
    const isRepeat = group?.members.some(({ source, at }) => source === wish.source || at === wish.at);
    if (!group) groups.push({ first: wish, members: [wish] });
    else if (!isRepeat) group.members.push(wish);
  }
  const known = settled.map(({ text }) => contentOf(text));
  return groups
    .filter(({ first, members }) => members.length > 1 && !known.some((terms) => areAlike(terms, first.terms)))
    .sort((a, b) => b.members.length - a.members.length)
    .slice(0, MOST_SUGGESTED)
    .map(({ first, members }) => ({
      text: first.text,
      refs: members.map(({ source, id }) => corpus.refOf(source, id)),
    }));
}

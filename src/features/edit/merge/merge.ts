import { diff3Merge } from "node-diff3";
import { findConflicts, writeConflict } from "../../../markdown/conflicts";
import { textOf } from "../../../markdown/spans";
import { groupBy } from "../../../platform/collections";
import { cutUp, type Grain, type Part, traceParts } from "./parts";

/** Three versions of one thing: as both sides found it, and as each left it. */
interface Versions<T> {
  readonly base: T;
  readonly mine: T;
  readonly theirs: T;
}

/** A part's identity across the versions. It has no `base` when it is new, and lacks a side that deleted it. */
type Lineage = { -readonly [Version in keyof Versions<Part>]?: Part };

type Piece = Pick<Part, "text" | "gap">;

/**
 * Merges two edited versions of an LF text, section by section and then block by block, so an edit follows its step when
 * the other side moves it. No line is ever mixed from both. Where both changed one block, or one changed what the other
 * deleted, both versions stay whole between conflict markers.
 */
export function mergeTexts(texts: Versions<string>): string {
  return undisputed(texts) ?? mergeParts(texts, "section");
}

/** The outcome, when at most one side changed it or both did the same. */
function undisputed<T>({ base, mine, theirs }: Versions<T>): T | undefined {
  if (mine === base) return theirs;
  return theirs === base || theirs === mine ? mine : undefined;
}

function mergeParts(texts: Versions<string>, grain: Grain): string {
  const [base, mine, theirs] = [cutUp(texts.base, grain), cutUp(texts.mine, grain), cutUp(texts.theirs, grain)];
  const orders = lineagesOf({ base: base.parts, mine: mine.parts, theirs: theirs.parts }, grain);
  const pieces: Piece[] = [];
  // A part that both sides moved comes up twice.
  const placed = new Set<Lineage>();
  const place = (lineage: Lineage): void => {
    if (!placed.has(lineage)) pieces.push(...mergeLineage(lineage, grain));
    placed.add(lineage);
  };

  for (const { ok = [], conflict } of diff3Merge(orders.mine, orders.base, orders.theirs)) {
    ok.forEach(place);
    if (!conflict) continue;
    // Changes that merely touch are no conflict. Rivals for one place are, and so is a rewrite of what the other deleted.
    const onlyMine = conflict.a.filter((lineage) => isOneSided(lineage));
    const onlyTheirs = conflict.b.filter((lineage) => isOneSided(lineage));
    const isLostByBoth = conflict.o.some((lineage) => !lineage.mine && !lineage.theirs);
    const areRivals = onlyMine.length > 0 && onlyTheirs.length > 0;
    const rivals = new Set(areRivals || isLostByBoth ? [...onlyMine, ...onlyTheirs] : []);
    for (const lineage of [...conflict.a, ...conflict.b]) {
      if (!rivals.has(lineage)) place(lineage);
      else if (!placed.has(lineage)) {
        pieces.push(
          clash(
            onlyMine.flatMap((own) => own.mine ?? []),
            onlyTheirs.flatMap((own) => own.theirs ?? []),
          ),
        );
        for (const rival of rivals) placed.add(rival);
      }
    }
  }
  return join(pieces) + (undisputed({ base: base.tail, mine: mine.tail, theirs: theirs.tail }) ?? mine.tail);
}

/** Each version as a list of lineages, which are the same objects where the versions share a part. */
function lineagesOf(parts: Versions<readonly Part[]>, grain: Grain): Versions<Lineage[]> {
  const known = new Map(parts.base.map((base): [Part, Lineage] => [base, { base }]));
  const follow = (side: "mine" | "theirs", twinOf: (part: Part) => Lineage | undefined): Lineage[] => {
    const origins = traceParts(parts.base, parts[side], grain);
    return parts[side].map((part) => {
      const origin = origins.get(part);
      return Object.assign((origin ? known.get(origin) : twinOf(part)) ?? {}, { [side]: part });
    });
  };
  const mine = follow("mine", () => undefined);
  const newInMine = groupBy(
    mine.filter(({ base }) => !base),
    (lineage) => lineage.mine?.text,
  );
  const theirs = follow("theirs", ({ text }) => newInMine.get(text)?.shift());

  // A part that one side changed and the other deleted must not pass for a plain deletion, so it leaves the base's list.
  const base = [...known.values()].map((lineage) => (isOneSided(lineage) ? { base: lineage.base } : lineage));
  return { base, mine, theirs };
}

/** Whether only one side has it, with words of that side's own. */
function isOneSided({ base, mine, theirs }: Lineage): boolean {
  return !mine !== !theirs && (mine ?? theirs)?.text !== base?.text;
}

function mergeLineage(lineage: Lineage, grain: Grain): Piece[] {
  const { base, mine, theirs } = lineage;
  if (!base) return [mine ?? theirs].filter((part) => part !== undefined);
  if (!mine || !theirs) return isOneSided(lineage) ? [clash(mine ? [mine] : [], theirs ? [theirs] : [])] : [];
  const texts = { base: base.text, mine: mine.text, theirs: theirs.text };
  return [
    {
      text: undisputed(texts) ?? (grain === "section" ? mergeParts(texts, "block") : clashOfBlock(texts)),
      gap: undisputed({ base: base.gap, mine: mine.gap, theirs: theirs.gap }) ?? widestGap([mine, theirs]),
    },
  ];
}

/** When the block is in conflict already, their new version takes the place of their last. */
function clashOfBlock({ base, mine, theirs }: Versions<string>): string {
  const [open] = findConflicts(mine).conflicts;
  const own = open && writeConflict(textOf(mine, open.mine), base) === mine ? textOf(mine, open.mine) : mine;
  return own === theirs ? own : writeConflict(own, theirs);
}

function clash(mine: readonly Piece[], theirs: readonly Piece[]): Piece {
  return { text: writeConflict(join(mine), join(theirs)), gap: widestGap([mine.at(-1), theirs.at(-1)]) };
}

function widestGap(pieces: readonly (Piece | undefined)[]): string | undefined {
  return pieces.flatMap((piece) => piece?.gap ?? []).sort((a, b) => b.length - a.length)[0];
}

function join(pieces: readonly Piece[]): string {
  return pieces.map(({ text, gap = "\n\n" }, index) => (index < pieces.length - 1 ? text + gap : text)).join("");
}

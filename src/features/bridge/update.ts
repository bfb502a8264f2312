import {
  type Checkpoint,
  entriesIn,
  type Entry,
  fieldKey,
  openThreads,
  positionValues,
  readCheckpoint,
} from "../../handoff/bridge/checkpoint";
import {
  BRIDGE_PARTS,
  BRIDGE_WORDS,
  type BridgeLanguage,
  type BridgePart,
  isNone,
  LINE_LIMIT,
  type PositionKey,
  positionKeyNamed,
  THREAD_LIMIT,
} from "../../handoff/bridge/vocabulary";
import { findDate } from "../../handoff/freeform/dates";
import { parseMarkdown } from "../../markdown/document";
import { plainText } from "../../markdown/inline";
import { blankOut, textOf } from "../../markdown/spans";
import { wordList } from "../../markdown/words";
import { applyEdits, lineBreakOf, type TextEdit } from "../../platform/text";

/** A dated line. `words` tell whether the checkpoint has it already. */
export interface NewEntry {
  readonly words: string;
  readonly line: string;
}

/** All text is one line of Markdown. What is undefined stays as the checkpoint has it. */
export interface CheckpointUpdate {
  readonly language: BridgeLanguage;
  /** The keys of `last_session_id`, in their order. */
  readonly fields: Readonly<Record<string, string | undefined>>;
  readonly position: Readonly<Partial<Record<Exclude<PositionKey, "ruledOut">, readonly string[]>>>;
  /** These add to what is there. */
  readonly ruledOut: readonly string[];
  /** Dead ends that the LOG has whole. */
  readonly rejections: readonly string[];
  readonly decisions: readonly NewEntry[];
  readonly threads: readonly NewEntry[];
}

/** Whether a checkpoint's text already holds these words. */
export function mentions(text: string, words: string): boolean {
  const spaced = (source: string): string => ` ${wordList(plainText(source)).join(" ")} `;
  return spaced(text).includes(spaced(words));
}

/**
 * Replaces the content under each heading in place, and folds a repeated heading into its first.
 * Text above the headings, other sections, comments and unknown keys are kept.
 */
export function updateCheckpoint(text: string, update: CheckpointUpdate): string {
  const checkpoint = readCheckpoint(parseMarkdown(text));
  const decisions = update.decisions.filter(({ words }) => !mentions(text, words));
  const { rejections } = update;
  // New decisions and rejections are also in the LOG, so the oldest give way when the file would grow too long.
  const lines = rewrite(checkpoint, { ...update, decisions })
    .trimEnd()
    .split("\n");
  const excess = Math.max(0, lines.length - LINE_LIMIT);
  return rewrite(checkpoint, {
    ...update,
    decisions: decisions.slice(excess),
    rejections: rejections.slice(Math.max(0, excess - decisions.length)),
  });
}

function rewrite(checkpoint: Checkpoint, update: CheckpointUpdate): string {
  const { text } = checkpoint.document;
  const newline = lineBreakOf(text);
  const section = (part: BridgePart): string => {
    const lines = BODIES[part](checkpoint, update);
    const heading = `## ${BRIDGE_WORDS[update.language].headings[part]}`;
    return [heading, "", ...lines, ...(lines.length > 0 ? [""] : []), ""].join("\n").replace(/\r?\n/g, newline);
  };
  const edits: TextEdit[] = [];
  let missing = "";
  for (const part of BRIDGE_PARTS) {
    const written = checkpoint.sections.filter((found) => found.part === part);
    written.forEach(({ heading, body }, index) =>
      edits.push({ start: heading.start, end: body.end, text: index === 0 ? section(part) : "" }),
    );
    if (written.length === 0) missing += section(part);
  }
  const kept = applyEdits(text, edits).trimEnd();
  return ((kept && kept + newline + newline) + missing).trimEnd() + newline;
}

const BODIES: Readonly<Record<BridgePart, (checkpoint: Checkpoint, update: CheckpointUpdate) => string[]>> = {
  session(checkpoint, { fields, language }) {
    const entries = entriesIn(checkpoint, "session");
    const known = Object.entries(fields).map(([key, value]) => {
      const written = entries.findLast(({ label }) => fieldKey(label) === key);
      return value === undefined && written
        ? source(checkpoint, written)
        : `- ${key}: ${value ?? BRIDGE_WORDS[language].none}`;
    });
    const others = entries.filter(({ label }) => !Object.hasOwn(fields, fieldKey(label) ?? ""));
    return [...remarks(checkpoint, "session"), ...known, ...others.map((entry) => source(checkpoint, entry))];
  },

  decisions(checkpoint, { decisions }) {
    const kept = checkpoint.sections
      .filter(({ part }) => part === "decisions")
      .map(({ body }) => textOf(checkpoint.document.text, body).trim());
    return [
      ...kept.filter((body) => body.includes("<!--") || !isNone(body)),
      ...decisions.map(({ line }) => `- ${line}`),
    ];
  },

  position(checkpoint, { position, ruledOut, rejections, language }) {
    const { labels, none } = BRIDGE_WORDS[language];
    const written = (key: PositionKey): string[] =>
      positionValues(checkpoint, key).map((value) => textOf(checkpoint.document.text, value));
    const lines = (key: PositionKey, values: readonly string[]): string[] =>
      (values.length > 0 || key === "blocked" ? values : [none]).map((value) => `- ${labels[key]}${value}`);
    const deadEnds = [...rejections, ...ruledOut].reduce(
      (all, entry) => (all.some((known) => mentions(known, entry)) ? all : [...all, entry]),
      written("ruledOut"),
    );
    const others = entriesIn(checkpoint, "position").filter(({ label }) => !positionKeyNamed(label ?? ""));
    return [
      ...remarks(checkpoint, "position"),
      ...(["inProgress", "next", "blocked"] as const).flatMap((key) => lines(key, position[key] ?? written(key))),
      ...lines("ruledOut", deadEnds),
      ...others.map((entry) => source(checkpoint, entry)),
    ];
  },

  threads(checkpoint, { threads }) {
    const kept = openThreads(checkpoint).map((entry) => source(checkpoint, entry));
    const all = [
      ...kept,
      ...threads.filter(({ words }) => !mentions(kept.join(" "), words)).map(({ line }) => `- ${line}`),
    ];
    const dateOf = (line: string): string => findDate(line) ?? "";
    const newest = new Set(all.toSorted((a, b) => dateOf(a).localeCompare(dateOf(b))).slice(-THREAD_LIMIT));
    return [...remarks(checkpoint, "threads"), ...all.filter((line) => newest.has(line))];
  },
};

function source({ document }: Checkpoint, entry: Entry): string {
  return textOf(document.text, entry);
}

/** What stands under a part's headings besides its entries, such as comments. */
function remarks(checkpoint: Checkpoint, part: BridgePart): string[] {
  const rest = blankOut(checkpoint.document.text, entriesIn(checkpoint, part));
  return checkpoint.sections
    .filter((section) => section.part === part)
    .flatMap(({ body }) => textOf(rest, body).split("\n"))
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

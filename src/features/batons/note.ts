import type { Handoff } from "../../handoff/handoff";
import type { SessionWork } from "../../log/session-work";
import { HandoffError } from "../../platform/errors";
import { shorten } from "../../platform/text";
import { redact } from "../../secrets/redact";
import type { Baton } from "./baton";

/** The words of a baton. */
export type Note = Pick<Baton, "summary" | "open_questions" | "next_steps" | "files_touched">;

const NOTE_LIMITS = { summary: 4_000, entry: 1_500, entries: 100, total: 20_000 } as const;

const LISTS = ["open_questions", "next_steps", "files_touched"] as const;

function mapLists(note: Note, change: (entries: readonly string[]) => string[]): Omit<Note, "summary"> {
  return {
    open_questions: change(note.open_questions),
    next_steps: change(note.next_steps),
    files_touched: change(note.files_touched),
  };
}

/** Redacted and well formed, without blank entries. */
export function cleanNote(note: Note): Note {
  const clean = (words: string): string => redact(words.toWellFormed()).trim();
  return { summary: clean(note.summary), ...mapLists(note, (entries) => entries.map(clean).filter(Boolean)) };
}

/** Throws `invalid-baton` rather than cut what someone wrote. */
export function requireWithinLimits(note: Note): void {
  const reason = excess(note);
  if (reason) throw new HandoffError({ code: "invalid-baton", reason });
}

function excess(note: Note): string | undefined {
  const { summary, entry, entries, total } = NOTE_LIMITS;
  if (!note.summary) return "summary: empty";
  if (note.summary.length > summary) return `summary: over ${summary} characters`;
  for (const name of LISTS) {
    if (note[name].length > entries) return `${name}: over ${entries} entries`;
    if (note[name].some((words) => words.length > entry)) return `${name}: an entry is over ${entry} characters`;
  }
  const all = [note.summary, ...LISTS.flatMap((name) => note[name])];
  return all.join("").length > total ? `over ${total} characters in all` : undefined;
}

/** Cuts a note that was taken from a handoff file, which has the whole text. */
export function abridgeNote(note: Note): Note {
  return {
    summary: shorten(note.summary, 1_000),
    ...mapLists(note, (entries) => entries.slice(0, 10).map((words) => shorten(words, 300))),
  };
}

/** What a baton says of the session's last moments: the question that waits, and the files that were edited last. */
export function endingOf({ waiting, files }: SessionWork): { openQuestions: string[]; filesTouched: string[] } {
  return {
    openQuestions: waiting ? [waiting.question] : [],
    filesTouched: files.flatMap(({ path, edited }) => (edited ? path : [])),
  };
}

/** What a baton says of a handoff. */
export function gistOf({ format, summary, header, steps }: Handoff): { summary: string; nextSteps: string[] } {
  return {
    summary: [summary, format !== "brief" && header.goal && `Goal: ${header.goal}`].filter(Boolean).join("\n"),
    nextSteps: steps.filter(({ done, title }) => !done && !title.includes("{{")).map(({ title }) => title),
  };
}

import { createHash } from "node:crypto";
import path from "node:path";
import { oneLine, shorten } from "../platform/text";
import { cleanText } from "../secrets/clean-text";

const TITLE_LENGTH = 100;
/** Long enough for any secret that starts within the title to be seen whole. */
const REDACTED_LENGTH = 8000;
const ID_LENGTH = 100;

/** What a list shows of a session. `cleanOutline` redacts the title. Of several outlines with one id, the one updated last is the session's. */
export interface Outline {
  readonly id: string;
  /** The folder that the agent was started in; empty when the files do not say. */
  readonly cwd: string;
  /** The SHA-256 of that folder in hex, for an agent that stored nothing else. */
  readonly cwdHash?: string;
  /** Other folders that the session belongs to: a worktree that it entered, the roots of a workspace. */
  readonly otherFolders?: readonly string[];
  /** The session's name, else its first prompt. */
  readonly title?: string;
  /** ISO time; the file's own time when left out. */
  readonly updated?: string;
  readonly tokens?: number;
  /** Nobody has said anything yet, so lists leave it out. */
  readonly empty?: boolean;
  /** A client or another agent started it, as to name a chat. Lists leave it out too. */
  readonly helper?: boolean;
  /** It is listed only when no other source has the session. */
  readonly fallback?: boolean;
}

/** An outline that is safe to store and show, with an id that is safe in a file name. */
export function cleanOutline(transcriptPath: string, outline: Outline | undefined): Outline {
  const id = outline?.id || transcriptName(transcriptPath);
  return {
    ...outline,
    id: id.slice(0, ID_LENGTH).replace(/[^\p{L}\p{N}_.-]|^\.|(?<=\.)\./gu, "-"),
    empty: outline?.helper ? true : outline?.empty,
    cwd: outline?.cwd.toWellFormed() ?? "",
    title: outline?.title && cleanTitle(outline.title),
  };
}

export function cleanTitle(text: string): string {
  return shorten(oneLine(cleanText(text.slice(0, REDACTED_LENGTH)).replace(/\p{Cc}/gu, " ")), TITLE_LENGTH);
}

/** The name of a transcript file without its endings. */
export function transcriptName(transcriptPath: string): string {
  return path.basename(transcriptPath).replace(/\.jsonl?(?:\.zst)?$/, "");
}

/** What `Outline.cwdHash` holds for a folder. */
export function folderHash(folder: string): string {
  return createHash("sha256").update(folder).digest("hex");
}

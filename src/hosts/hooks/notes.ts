// Synchronous, and past the files port: its locks and fsync would cost a hook more than all the rest.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { notePath, noteText, parseNote, type SessionNote } from "../../features/hooks/state";
import { writeFailure } from "../../platform/errors";

export function readIfPresent(path: string): string {
  return statSync(path, { throwIfNoEntry: false }) ? readFileSync(path, "utf8") : "";
}

export function replacePrivateFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, path);
  } catch (cause) {
    if (existsSync(draft)) rmSync(draft);
    throw writeFailure(path, cause);
  }
}

export function readSessionNote(stateFolder: string, sessionId: string): SessionNote | undefined {
  return parseNote(readIfPresent(notePath(stateFolder, sessionId)));
}

export function writeSessionNote(stateFolder: string, note: SessionNote): void {
  replacePrivateFile(notePath(stateFolder, note.id), noteText(note));
}

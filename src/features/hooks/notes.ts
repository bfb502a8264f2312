import { join } from "node:path";
import { orNothing } from "../../platform/errors";
import type { Ports } from "../ports";
import { notesFolder, parseNote, type SessionNote } from "./state";

const NOTES_KEPT_MS = 14 * 86_400_000;

type NotePorts = Pick<Ports, "files" | "environment" | "now">;

/** What the hooks know of recent sessions, the last one active first. */
export async function readSessionNotes({ files, environment }: NotePorts): Promise<SessionNote[]> {
  const folder = notesFolder(environment.stateFolder);
  const notes: SessionNote[] = [];
  for (const { name } of await files.list(folder)) {
    const text = name.endsWith(".json") ? await orNothing(files.readUtf8(join(folder, name))) : undefined;
    const note = parseNote(text ?? "");
    if (note) notes.push(note);
  }
  return notes.sort((a, b) => b.seenAt.localeCompare(a.seenAt));
}

export async function pruneSessionNotes({ files, environment, now }: NotePorts): Promise<void> {
  const folder = notesFolder(environment.stateFolder);
  for (const { name } of await files.list(folder)) {
    const path = join(folder, name);
    const info = await files.stat(path);
    if (info && now().getTime() - info.modifiedMs > NOTES_KEPT_MS) await files.remove(path, { within: folder });
  }
}

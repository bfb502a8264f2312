// A checkpoint's format has no place for the id of its session, so a note beside the LOGs holds it.
import { join } from "node:path";
import * as z from "zod/mini";
import { logPathsIn } from "../../log/layout";
import { readNote, type StatePorts } from "../../log/session-state";
import { ataFolder } from "../../project/paths";

const notePath = (root: string): string => join(ataFolder(root), "checkpoint.json");

export function noteCheckpointSession({ files }: StatePorts, root: string, session: string): Promise<void> {
  return files.write(notePath(root), `${JSON.stringify({ format_version: 1, session })}\n`, {
    within: ataFolder(root),
  });
}

/** The LOG of the session that last saved the project's checkpoint, if it is still there. */
export async function checkpointLogPath(ports: StatePorts, root: string): Promise<string | undefined> {
  const note = await readNote(ports, notePath(root), z.object({ session: z.string() }));
  const path = note && logPathsIn(ataFolder(root), note.session).logPath;
  return path && (await ports.files.stat(path)) ? path : undefined;
}

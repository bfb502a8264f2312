import { join } from "node:path";
import * as z from "zod/mini";
import { sessionName } from "../../log/layout";
import { readNote, type StatePorts } from "../../log/session-state";
import { ataFolder } from "../../project/paths";
import type { Generated } from "../draft/generated";
import type { OpenSession } from "../extract/extract";

const lastSaveSchema = z.object({
  module: z.nullable(z.string()),
  /** The goal that was last taken from `/handoff`, so that an edit of the Goal line is not undone. */
  goal: z.optional(z.string()),
  generated: z.record(z.string(), z.array(z.string())),
  /** The gated ids that the save put into the PRD. Absent from format 1. */
  saved: z.optional(z.array(z.string())),
});

/** What a session's last save did. Without it, all text in the PRD counts as someone's own and is kept. */
export type LastSave = Readonly<Omit<z.output<typeof lastSaveSchema>, "generated">> & { readonly generated: Generated };

function notePath(root: string, session: string): string {
  return join(ataFolder(root), `draft-${sessionName(session)}.json`);
}

/** Looks in every project that the session was published into, its own first. */
export async function readLastSave(
  ports: StatePorts,
  { log, session }: OpenSession,
): Promise<(LastSave & { readonly root: string }) | undefined> {
  for (const root of log.records.flatMap((record) => record.root ?? [])) {
    const path = notePath(root, session.id);
    const note = (await ports.files.contains(root, path)) ? await readNote(ports, path, lastSaveSchema) : undefined;
    if (note) return { ...note, root };
  }
  return undefined;
}

/** What the session's last save into a project did. */
export function readLastSaveIn(ports: StatePorts, root: string, session: string): Promise<LastSave | undefined> {
  return readNote(ports, notePath(root, session), lastSaveSchema);
}

/** What saves of a session generated in its PRD in a project. */
export async function readGenerated(ports: StatePorts, root: string, session: string): Promise<Generated> {
  return (await readLastSaveIn(ports, root, session))?.generated ?? {};
}

/** Write it after the PRD: a block noted here but never written would count as deleted by the user. */
export function writeLastSave({ files }: StatePorts, { root, session }: OpenSession, note: LastSave): Promise<void> {
  const text = `${JSON.stringify({ format_version: 1, ...note })}\n`;
  return files.write(notePath(root, session.id), text, { within: ataFolder(root) });
}

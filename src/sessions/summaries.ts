import type { CataloguedFile } from "./catalogue";
import type { Outline } from "./reader";
import type { SessionSummary } from "./session";

/**
 * One summary for each session, from its newest file, newest first. `folderOf` gives the working folder of a session
 * that is wanted.
 */
export function summarise(
  files: readonly CataloguedFile[],
  folderOf: (outline: Outline) => string | undefined,
): SessionSummary[] {
  const found = files.flatMap(({ agent, path, bytes, modifiedMs, outline }) => {
    const cwd = outline && folderOf(outline);
    if (!outline || cwd === undefined) return [];
    const { id, title = "", tokens = null, updated = new Date(modifiedMs).toISOString() } = outline;
    return [
      { modifiedMs, updatedMs: Date.parse(updated), summary: { id, agent, cwd, title, updated, tokens, path, bytes } },
    ];
  });
  found.sort((a, b) => b.updatedMs - a.updatedMs || b.modifiedMs - a.modifiedMs);
  const sessions = new Map<string, SessionSummary>();
  for (const { summary } of found) {
    const key = `${summary.agent} ${summary.id}`;
    if (!sessions.has(key)) sessions.set(key, summary);
  }
  return [...sessions.values()];
}

/** The session with an id, else the only one whose id starts with it. */
export function pickById(files: readonly CataloguedFile[], id: string): SessionSummary | undefined {
  const sessions = summarise(files, (outline) => (outline.id.startsWith(id) ? outline.cwd : undefined));
  return sessions.find((session) => session.id === id) ?? (sessions.length === 1 ? sessions[0] : undefined);
}

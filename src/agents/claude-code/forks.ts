import path from "node:path";
import { asObject, asString, asTime, firstOf, type JsonObject } from "../../platform/fields";
import type { Disk } from "../../sessions/disk";
import type { Inherited, Transcript } from "../../sessions/jsonl/reader";
import { transcriptName } from "../../sessions/outline";
import { isSubagentFile } from "./outline";

/** How many sessions are searched for a parent that the fork does not name. */
const MOST_SEARCHED = 30;

/**
 * A fork copies its parent's rows from the last compaction on, with their uuids. What came before is inherited: the
 * parent up to that compaction, and so on for a parent that is a fork itself.
 */
export function ancestorsOf(file: Transcript, disk: Disk): Inherited[] {
  const ancestors: Inherited[] = [];
  const seen = new Set([file.path]);
  for (let child = file; ;) {
    const opening = openingRow(child);
    const uuid = asString(opening?.uuid);
    if (!opening || !uuid || opening.subtype !== "compact_boundary") break;
    const parent = findParent(child, opening, disk, seen);
    if (!parent) break;
    child = parent;
    seen.add(child.path);
    ancestors.unshift({ path: child.path, endsAt: (row) => row.uuid === uuid, rest: "ignored" });
  }
  return ancestors;
}

/** The first row of the conversation. */
export function openingRow(file: Transcript): JsonObject | undefined {
  return firstOf(file.first('"uuid"'), (row) =>
    row.type === "user" || row.type === "assistant" || row.subtype === "compact_boundary" ? row : undefined,
  );
}

/** The session in which a compaction took place. Other forks hold it too, but as their first row. */
function findParent(
  child: Transcript,
  boundary: JsonObject,
  disk: Disk,
  seen: ReadonlySet<string>,
): Transcript | undefined {
  const uuid = asString(boundary.uuid) ?? "";
  const compactedAt = asTime(boundary.timestamp) ?? "";
  const earlier = (paths: readonly string[]): Transcript[] =>
    paths
      .filter((candidate) => !seen.has(candidate))
      .flatMap((candidate) => disk.transcript(candidate) ?? [])
      .map((file) => ({ file, opening: openingRow(file) }))
      .filter(({ opening }) => opening && opening.uuid !== uuid)
      .map(({ file, opening }) => ({ file, started: asTime(opening?.timestamp) ?? "" }))
      .filter(({ started }) => started <= compactedAt)
      .sort((a, b) => Number(a.started < b.started) - Number(a.started > b.started))
      .slice(0, MOST_SEARCHED)
      .map(({ file }) => file);
  const holdsBoundary = (file: Transcript): boolean => disk.holds(file.path, uuid);

  const folder = path.dirname(child.path);
  const siblings = disk.transcriptsIn(folder, ["*.jsonl"]).filter((sibling) => !isSubagentFile(sibling));
  return earlier(namedParents(child, boundary, disk)).find(holdsBoundary) ?? earlier(siblings).find(holdsBoundary);
}

/** The files of the sessions that copied rows name, in any project, since entering a worktree moves a transcript. */
function namedParents(child: Transcript, boundary: JsonObject, disk: Disk): string[] {
  const writer = firstOf(child.first("session_id"), (row) => asString(row.session_id));
  const folder = path.dirname(child.path);
  const projects = path.dirname(folder);
  const folders =
    path.basename(projects) === "projects"
      ? disk.list(projects).map(({ name }) => path.join(projects, name))
      : [folder];
  return [asObject(boundary.forkedFrom).sessionId, boundary.sessionId, writer]
    .filter((id) => typeof id === "string")
    .filter((id) => /^[\w-]+$/.test(id) && id !== transcriptName(child.path))
    .flatMap((id) => folders.map((project) => path.join(project, `${id}.jsonl`)));
}

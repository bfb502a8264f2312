import { qualifiedId } from "../../handoff/citations";
import type { PlacedHandoff } from "../../handoff/saved-state";
import type { LogItem } from "../../log/item";
import { logPathsIn } from "../../log/layout";
import { findLoggedItems, sealOf } from "../../log/log-file";
import { expandPrefixAmong, loggedSessions, readInside } from "../../log/log-store";
import { logFoldersOf } from "../../log/published-log";
import type { Ports } from "../ports";

/**
 * The items of earlier sessions that a handoff cites, by ids such as `d3@1a2b3c4d`. Only a LOG that is provably as
 * generated is believed, which also spares reading its manifest.
 */
export async function readInheritedItems(
  ports: Pick<Ports, "files">,
  { handoff, path, projectRoot }: PlacedHandoff,
): Promise<Record<string, LogItem>> {
  const wanted = new Map<string, Set<string>>();
  for (const { id, session } of [...handoff.citations, ...handoff.quotedCitations]) {
    if (session) wanted.set(session, (wanted.get(session) ?? new Set<string>()).add(id));
  }
  const items: Record<string, LogItem> = {};
  for (const place of wanted.size > 0 ? logFoldersOf(path, projectRoot) : []) {
    const { folder } = place;
    const logged = await loggedSessions(ports, folder);
    for (const [session, ids] of wanted) {
      const matches = logged.filter((name) => name.startsWith(session));
      // A session that was saved since may share the prefix, and a quote must not be judged against a guess.
      if (matches.length === 0 || matches.filter((name) => name !== session).length > 1) continue;
      const { logPath } = logPathsIn(folder, expandPrefixAmong(matches, session));
      const log = await readInside(ports, place, logPath);
      if (log === undefined || sealOf(log) !== "intact") continue;
      for (const item of findLoggedItems(log, ids)) items[qualifiedId({ id: item.id, session })] ??= item;
    }
  }
  return items;
}

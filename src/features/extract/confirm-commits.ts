import type { SessionCommit } from "../../log/session-work";
import type { Git } from "../../project/git";
import type { Session } from "../../sessions/session";

const COMMITS_SEARCHED = 2000;
const MOST_ASKED = 20;
const DAY_MS = 86_400_000;

/**
 * Corrects a session's commits by the repository, where the user may have reset or rebased them unseen.
 * A commit that this clone never had, or that was pushed and may have been squashed, stays as the session left it.
 */
export async function confirmCommits(
  git: Git,
  root: string,
  commits: readonly SessionCommit[],
  session: Session,
): Promise<SessionCommit[]> {
  const [first] = commits;
  const known = first
    ? await git.log(root, {
        branches: "all",
        since: new Date(Date.parse(first.at) - DAY_MS).toISOString(),
        limit: COMMITS_SEARCHED,
      })
    : [];
  const pushed = new Set(session.commits.flatMap(({ sha, pushed: isPushed }) => (isPushed ? sha : [])));
  const confirmed: SessionCommit[] = [];
  for (const [index, commit] of commits.entries()) {
    const { id, subject, state } = commit;
    const isThere = id !== null && known.some((other) => other.id.startsWith(id));
    if (state !== "made" || isThere) {
      confirmed.push(commit);
      continue;
    }
    // Git's times have whole seconds, and the call may have taken a while.
    const earliest = Date.parse(commit.at) - 3_600_000;
    const twin = subject
      ? known.findLast((other) => other.subject === subject && Date.parse(other.date) >= earliest)
      : undefined;
    const mayBeGone =
      id !== null && !pushed.has(id) && index >= commits.length - MOST_ASKED && known.length < COMMITS_SEARCHED;
    if (twin) confirmed.push({ ...commit, id: twin.id.slice(0, id?.length ?? 7) });
    else confirmed.push(mayBeGone && (await git.distance(root, id)) ? { ...commit, state: "undone" } : commit);
  }
  return confirmed;
}

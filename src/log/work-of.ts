import { remember } from "../platform/collections";
import { isInside, portableRelative } from "../platform/paths";
import { isHandoffPath } from "../project/handoff-names";
import type { FileUse, Session } from "../sessions/session";
import { coverageOf } from "../sessions/work/checks";
import { closingQuestionOf } from "./conversation/replies";
import { agentMessages, turnsOf } from "./conversation/turns";
import { itemText } from "./item";
import type { Check, RevertedEdit, SessionWork, UsedFile, WaitingQuestion } from "./session-work";
import type { KeyedItem } from "./stored-log";

const MOST_CHECKS = 60;
const MOST_FILES = 300;
const SCRATCH = /^(?:\/private)?\/(?:tmp|var\/folders)\/|[\\/]AppData[\\/]Local[\\/]Temp[\\/]/;

/** What a session did, with the ids that its LOG gives the evidence. `root` is its project, where that is known. */
export function workOf(session: Session, items: readonly KeyedItem[], root: string | undefined): SessionWork {
  const ids = new Map(items.flatMap(({ key, id, run }) => (run ? [[key, id] as const] : [])));
  const inProject = (uses: readonly FileUse[]): FileUse[] => projectPaths(uses, [root, session.cwd]);
  const edits = inProject(session.edits);
  const { unfinished } = session;
  return {
    checks: checksOf(session, edits, ids),
    commits: session.commits.map(({ key, sha, subject, state, ts, undoneBy }) => ({
      id: sha ?? null,
      subject,
      state,
      at: ts,
      item: ids.get(key),
      undone_by: undoneBy && { command: undoneBy.command, at: undoneBy.ts, item: ids.get(undoneBy.key) },
    })),
    files: filesOf(edits, inProject(session.reads)),
    made: session.made.map(({ key, ref, title }) => ({ ref, title, item: ids.get(key) })),
    reverted: revertedOf(session, edits, ids),
    edits_by_turn: editsByTurn(items, edits),
    unfinished_call: unfinished ? { tool: unfinished.tool, target: unfinished.target, at: unfinished.ts } : null,
    waiting: unfinished ? null : (waitingOf(items) ?? null),
  };
}

type Ids = ReadonlyMap<string | undefined, string>;

/** Paths from the first folder that holds them. Handoff's own files and scratch files elsewhere are left out. */
function projectPaths(uses: readonly FileUse[], folders: readonly (string | undefined)[]): FileUse[] {
  const pathOf = remember((path) => {
    const folder = folders.find((candidate) => candidate && isInside(candidate, path));
    if (isHandoffPath(path) || (!folder && SCRATCH.test(path))) return undefined;
    return folder ? portableRelative(folder, path) : path;
  });
  return uses.flatMap(({ path, ts }) => {
    const shown = pathOf(path);
    return shown ? { path: shown, ts } : [];
  });
}

function checksOf({ entries }: Session, edits: readonly FileUse[], ids: Ids): Check[] {
  const runs = entries.filter((entry) => entry.kind === "run").filter(({ run }) => run.kind === "check");
  const latest = [...new Map(runs.map((run) => [run.command, { ...run, at: run.repeated ?? run.ts }])).values()];
  const newestFirst = latest
    .reverse()
    .sort((a, b) => b.at.localeCompare(a.at))
    .slice(0, MOST_CHECKS);
  return newestFirst.map(({ key, command, run, output, at }) => {
    const passedLater =
      run.outcome === "failed"
        ? runs.filter((later) => later.run.outcome === "passed" && (later.repeated ?? later.ts) >= at)
        : [];
    const covered =
      passedLater.length > 0 ? coverageOf(command, [...new Set(passedLater.map((later) => later.command))]) : "none";
    // Of several commands that failed as one, the part that has passed since may be the one that failed.
    const outcome = ({ all: "superseded", some: "unknown", none: run.outcome } as const)[covered];
    const editsSince = edits.filter(({ ts }) => ts > at).length;
    return { command, outcome, at, edits_since: editsSince, error: output || null, item: ids.get(key) };
  });
}

function filesOf(edits: readonly FileUse[], reads: readonly FileUse[]): UsedFile[] {
  const edited = new Set(edits.map(({ path }) => path));
  const newestFirst = [...reads, ...edits].reverse().sort((a, b) => Number(a.ts < b.ts) - Number(a.ts > b.ts));
  return [...new Set(newestFirst.map(({ path }) => path))]
    .slice(0, MOST_FILES)
    .map((path) => ({ path, edited: edited.has(path) }));
}

/** Only what the session itself had edited, and not committed since, was an attempt of its own. */
function revertedOf({ discarded, commits }: Session, edits: readonly FileUse[], ids: Ids): RevertedEdit[] {
  return discarded.flatMap(({ key, ts, command, paths: named }) => {
    const since = commits.findLast((commit) => commit.ts <= ts)?.ts ?? "";
    const isNamed = (path: string): boolean =>
      named.some(
        (name) =>
          name === "." ||
          `/${name}`.endsWith(`/${path}`) ||
          `/${path}/`.includes(`/${name.replace(/^\.\/|\/$/g, "")}/`),
      );
    const paths = new Set(
      edits.filter((edit) => edit.ts > since && edit.ts <= ts && isNamed(edit.path)).map(({ path }) => path),
    );
    return paths.size > 0 ? { paths: [...paths], command, at: ts, item: ids.get(key) } : [];
  });
}

export function editsByTurn(items: readonly KeyedItem[], edits: readonly FileUse[]): SessionWork["edits_by_turn"] {
  const statements = items.filter(({ gate }) => gate);
  const byTurn = new Map<string, Set<string>>();
  let turn = -1;
  for (const { path, ts } of edits) {
    for (let next = statements[turn + 1]; next && next.ts <= ts; next = statements[turn + 1]) turn++;
    const id = statements[turn]?.id;
    if (id) byTurn.set(id, (byTurn.get(id) ?? new Set<string>()).add(path));
  }
  return Object.fromEntries([...byTurn].map(([id, paths]) => [id, [...paths]]));
}

function waitingOf(items: readonly KeyedItem[]): WaitingQuestion | undefined {
  const lastTurn = items.slice(
    Math.max(
      0,
      items.findLastIndex(({ gate }) => gate),
    ),
  );
  const following = turnsOf(lastTurn).at(-1)?.following ?? [];
  const said = new Set(agentMessages(following));
  const isAsked = (item: KeyedItem): boolean => item.parts[0]?.role === "question" && !item.retracted;
  const last = following.findLast((item) => said.has(item) || isAsked(item));
  const question = last && (isAsked(last) ? itemText(last) : closingQuestionOf(itemText(last)));
  return last && question ? { question, item: last.id } : undefined;
}

import { groupBy } from "../../platform/collections";
import { HandoffError } from "../../platform/errors";
import { ancestors, rulesFor } from "../../platform/paths";
import { cleanText } from "../../secrets/clean-text";
import { cleanOutline, cleanTitle, folderHash, type Outline } from "../outline";
import type { EntryContent, FileUse, MadeCommit, OpenCall, Session, SessionEntry } from "../session";
import type { SessionKeeper } from "../source";
import { foldTemplates, type Template } from "../words/templates";
import { replayHistory } from "../work/history";
import { MAIN_SOURCE } from "./recorder";
import { distinctByKey, type Keyed, type RecordedEntry, type Recording } from "./recording";
import { standingPlan } from "./standing-plan";
import { TaskBoard } from "./task-board";
import { samplesOf } from "./token-history";

/** Commands after which an agent waits, so they cannot be what set it to work. */
const IDLE_COMMAND = /^\/(?:clear|new|compact|compress|model|resume|rename|login|config|plan|exit)(?:\s|$)/;

export interface SourceRecording {
  readonly source: string;
  readonly recording: Recording;
}

export interface SessionParts {
  readonly outline: Outline | undefined;
  /** The session's reference, then the other files that were read. */
  readonly transcripts: readonly string[];
  /** The main conversation first. */
  readonly recordings: readonly SourceRecording[];
  readonly damagedLines: number;
  /** The custom commands that the agent may have expanded without a mark. */
  readonly templates?: readonly Template[];
}

/** Merges what was read into a session. Refuses one in which the user said nothing, so that none passes as covered. */
export function assembleSession(agent: SessionKeeper, parts: SessionParts): Session {
  const { transcripts, recordings, damagedLines } = parts;
  const path = transcripts[0] ?? "";
  const outline = cleanOutline(path, parts.outline);
  const recorded = recordings.map(({ recording }) => recording);
  const [main] = recorded;
  const { entries, tasks } = settleTasks(foldTemplates(mergeEntries(recordings), parts.templates ?? []));
  if (outline.helper && entries.filter(({ kind }) => kind === "direction").length <= 1)
    throw new HandoffError({ code: "helper-transcript", path, agent: agent.name });
  if (main?.active && !entries.some((entry) => isFromUser(entry, outline)))
    throw new HandoffError({ code: "newer-transcript", path, agent: agent.name, version: main.facts.version });
  if (!main || entries.length === 0) throw new HandoffError({ code: "empty-transcript", path });

  const edits = mergeFacts(recorded.map((recording) => recording.edits));
  const cwd = outline.cwd || (findByHash(outline.cwdHash, edits) ?? "");
  const unknownKinds = [...new Set(recorded.flatMap((recording) => recording.unknownKinds))];
  const history = replayHistory(mergeFacts(recorded.map(({ steps }) => steps)));
  const firstWords = entries.find((entry) => entry.kind === "direction")?.text;
  return {
    id: outline.id,
    agent: agent.id,
    cwd,
    title: cleanTitle(main.facts.title || outline.title || (firstWords ?? "")),
    branch: main.facts.branch,
    transcripts,
    entries: nameUndone(entries, history.commits),
    edits: edits.flatMap((edit) => absoluteUse(cwd, edit)),
    reads: interleave(recorded.map(({ reads }) => reads)).flatMap((read) => absoluteUse(cwd, read)),
    ...history,
    unfinished: main.unfinished && stillOpen(main.unfinished, entries),
    ...(unknownKinds.length > 0 && { unread: { kinds: unknownKinds, version: main.facts.version } }),
    tasks,
    standingPlan: standingPlan(entries, recorded),
    context: {
      tokens: main.tokens.latest?.tokens ?? null,
      window: main.facts.window ?? null,
      samples: samplesOf(main.tokens),
      compactions: entries.flatMap(({ kind, source, retracted, ts }) =>
        kind === "compaction" && source === MAIN_SOURCE && !retracted ? [ts] : [],
      ),
    },
    damagedLines,
  };
}

function isFromUser(entry: SessionEntry, { empty = false }: Outline): boolean {
  if (entry.kind === "command") return !IDLE_COMMAND.test(entry.text);
  // In a subagent's own file, which has no prompt, a rejection is all that the user can have said.
  if (entry.kind === "rejection") return (empty || entry.source === MAIN_SOURCE) && entry.instruction !== undefined;
  if (entry.kind === "plan") return entry.handedOver === true;
  return entry.kind === "direction" || entry.kind === "answer" || entry.kind === "shell";
}

/** What two transcripts both hold counts once: for the first, unless it only tells of what happened in the other. */
function mergeEntries([main, ...companions]: readonly SourceRecording[]): readonly RecordedEntry[] {
  if (!main || companions.length === 0) return main?.recording.entries ?? [];
  const told = new Map(main.recording.entries.map((entry) => [entry.key, entry]));
  const seen = new Set<string>();
  const others = companions.map(({ source, recording }) =>
    recording.entries.flatMap((entry) => {
      const inMain = told.get(entry.key);
      if (seen.has(entry.key) || (inMain && !inMain.source)) return [];
      seen.add(entry.key);
      return [{ ...entry, source: entry.source ?? cleanText(source) }];
    }),
  );
  return interleave([main.recording.entries.filter((entry) => !seen.has(entry.key)), ...others]);
}

function mergeFacts<T extends Keyed<{ readonly ts: string }>>(lists: readonly (readonly T[])[]): readonly T[] {
  if (lists.length === 1) return lists[0] ?? [];
  return distinctByKey(interleave(lists));
}

/** Merges lists by time. Each keeps its own order, even where its clock ran backwards. */
function interleave<T extends { readonly ts: string }>(lists: readonly (readonly T[])[]): T[] {
  const timed = lists.flatMap((list) => {
    let latest = "";
    return list.map((item) => ({ item, time: (latest = item.ts > latest ? item.ts : latest) }));
  });
  return timed.sort((a, b) => Number(a.time > b.time) - Number(a.time < b.time)).map(({ item }) => item);
}

/** Turns each task call into the tasks that it changed. A rewound call shows in the LOG and leaves the tasks alone. */
function settleTasks(recorded: readonly RecordedEntry[]): Pick<Session, "entries" | "tasks"> {
  const live = new TaskBoard();
  let rewound: TaskBoard | undefined;
  const boardFor = (retracted: boolean | undefined): TaskBoard => {
    rewound = retracted ? (rewound ?? new TaskBoard(live.tasks)) : undefined;
    return rewound ?? live;
  };
  const entries: SessionEntry[] = [];
  for (const { key, ts, source = MAIN_SOURCE, retracted, content } of recorded) {
    let settled: EntryContent;
    if (content.kind === "task-changes")
      settled = { kind: "tasks", tasks: boardFor(retracted).change(content.changes) };
    else if (content.kind !== "task-list") settled = content;
    // A subagent's own to-do list must not replace the session's.
    else settled = { kind: "tasks", tasks: source === MAIN_SOURCE ? boardFor(retracted).replace(content.tasks) : [] };
    if (settled.kind === "tasks" && settled.tasks.length === 0) continue;
    const entry = { key: key.toWellFormed(), ts, source, ...settled };
    entries.push(retracted && settled.kind !== "run" ? { ...entry, retracted } : entry);
  }
  return { entries, tasks: live.tasks };
}

/** Gives each run that undid commits their ids and subjects, so that it can be quoted as a dead end. */
function nameUndone(entries: readonly SessionEntry[], commits: readonly MadeCommit[]): readonly SessionEntry[] {
  const undone = groupBy(commits, ({ undoneBy }) => undoneBy?.key);
  if (undone.size === 0) return entries;
  return entries.map((entry) => {
    const names = undone.get(entry.key)?.map(({ sha, subject }) => [sha, subject].filter(Boolean).join(" "));
    return names && entry.kind === "run" ? { ...entry, output: names.join("\n") } : entry;
  });
}

/** Handoff's own call has no result yet when it saves the session that made it. */
function stillOpen(call: OpenCall, entries: readonly SessionEntry[]): OpenCall | undefined {
  const isOwn = /handoff/i.test(call.tool) || /(?:^|[\s/\\"'])handoff(?:\.cmd|\.ps1)?["']?(?:\s|$)/.test(call.target);
  const wentOn = entries.some(({ source, kind, ts }) => source === MAIN_SOURCE && kind !== "run" && ts > call.ts);
  return isOwn || wentOn ? undefined : call;
}

function absoluteUse(cwd: string, { path, ts }: FileUse): FileUse[] {
  if (rulesFor(path).isAbsolute(path)) return [{ path, ts }];
  return cwd ? [{ path: rulesFor(cwd).resolve(cwd, path), ts }] : [];
}

/** The folder with a hash, when a file under it was edited. */
function findByHash(hash: string | undefined, edits: readonly FileUse[]): string | undefined {
  if (!hash) return undefined;
  return [...new Set(edits.flatMap(({ path }) => ancestors(path)))].find((folder) => folderHash(folder) === hash);
}

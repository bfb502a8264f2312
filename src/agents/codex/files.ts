import { basename, dirname, join } from "node:path";
import {
  asNumber,
  asObject,
  asString,
  asTime,
  firstOf,
  isObject,
  type JsonObject,
  parseObject,
} from "../../platform/fields";
import { ancestors } from "../../platform/paths";
import type { Disk } from "../../sessions/disk";
import type { Companion, Inherited, MainRead, Transcript } from "../../sessions/jsonl/reader";
import type { Outline } from "../../sessions/outline";
import { opensHelperRun } from "../../sessions/words/client-text";
import {
  builtInTemplate,
  commandFiles,
  type Placeholders,
  templateOf,
  withoutFrontMatter,
} from "../../sessions/words/template-files";
import type { Template } from "../../sessions/words/templates";
import { userMessageIn } from "./prompts";
import { type CodexState, isHeader, payloadOf, textOf } from "./rollout";
import { tokensIn } from "./rows";

export const PATTERNS = [
  "sessions/*/*/*/rollout-*.jsonl",
  "sessions/rollout-*.jsonl",
  "archived_sessions/rollout-*.jsonl",
];

const HOUR_MS = 3_600_000;
/** A rollout's own id ends its name. After a rewind it differs from the thread's id, which comes before it. */
const ROLLOUT_ID = /([\da-f-]{36})\.jsonl(?:\.zst)?$/;

function headerOf(file: Transcript | undefined): JsonObject | undefined {
  const [first] = file?.first() ?? [];
  return first && isHeader(first) ? payloadOf(first) : undefined;
}

const rolloutId = (path: string): string => ROLLOUT_ID.exec(path)?.[1] ?? "";

function configFolderOf(path: string): string | undefined {
  const store = ancestors(dirname(path)).find((folder) => /^(?:archived_)?sessions$/.test(basename(folder)));
  return store && dirname(store);
}

/** The rollouts beside a file and in its config folder, oldest first: their ids begin with the time. */
function rolloutsAround(path: string, disk: Disk): string[] {
  const config = configFolderOf(path);
  const beside = disk.transcriptsIn(dirname(path), ["rollout-*.jsonl"]);
  const paths = new Set([...beside, ...(config ? disk.transcriptsIn(config, PATTERNS) : [])]);
  return [...paths].sort((a, b) => (rolloutId(a) < rolloutId(b) ? -1 : 1));
}

export function outline(file: Transcript, disk: Disk): Outline | undefined {
  const header = headerOf(file);
  const { subagent, internal } = asObject(header?.source);
  // With its header damaged, a rollout is still known by its name and by its turns.
  const id = asString(header?.id) ?? /T\d\d-\d\d-\d\d-([\da-f-]{36})/.exec(basename(file.path))?.[1];
  if (id === undefined) return undefined;

  const [origin] = inherited(file, disk);
  const prompt = firstPrompt(origin && disk.transcript(origin.path)) ?? firstPrompt(file);
  const tokens = firstOf(file.last("token_count"), (row) => tokensIn(payloadOf(row)));
  return {
    id,
    cwd: asString(header?.cwd) ?? firstOf(file.first("cwd", "working directory"), folderIn) ?? "",
    title: givenName(file.path, id, disk) ?? prompt,
    updated: firstOf(file.last(), (row) => asTime(row.timestamp)),
    tokens,
    helper: opensHelperRun(prompt),
    empty: (prompt ?? tokens) === undefined || (subagent ?? internal) !== undefined,
  };
}

function firstPrompt(file: Transcript | undefined): string | undefined {
  return (
    file &&
    firstOf(file.first("UserMessage", "user_message", '"user"'), (row) => {
      const message = userMessageIn(row);
      return message && (message.text || message.comments[0]?.text);
    })
  );
}

/** The first releases named the folder only in their first message to the model. */
function folderIn(row: JsonObject): string | undefined {
  const { cwd, content } = payloadOf(row);
  return asString(cwd) ?? /(?:<cwd>|Current working directory: )([^<\n]+)/.exec(textOf(content))?.[1];
}

function givenName(path: string, id: string, disk: Disk): string | undefined {
  const config = configFolderOf(path);
  const index = (config && disk.text(join(config, "session_index.jsonl"))) ?? "";
  const at = index.lastIndexOf(id);
  if (at < 0) return undefined;
  const [line] = index.slice(index.lastIndexOf("\n", at) + 1).split("\n", 1);
  return asString(parseObject(line)?.thread_name);
}

const PLACEHOLDERS: Placeholders = { pattern: /(?<!\$)\$(?:[1-9]|[A-Z][A-Z\d_]*)/g, isTyped: () => true };

export function templates(file: Transcript, disk: Disk, cwd: string): Template[] {
  const folders = [configFolderOf(file.path), cwd && join(cwd, ".codex")].flatMap((folder) =>
    folder ? join(folder, "prompts") : [],
  );
  return [
    builtInTemplate("init", "Generate a file named AGENTS.md that serves as a contributor guide"),
    ...commandFiles(disk, folders, ".md").map(({ name, text }) =>
      templateOf(name, withoutFrontMatter(text), PLACEHOLDERS),
    ),
  ];
}

/** A rewind or a fork starts a file that holds only new rows, and names the file and the row that it goes on from. */
export function inherited(file: Transcript, disk: Disk): Inherited[] {
  const header = headerOf(file);
  const thread = asString(header?.id) ?? "";
  const isRewind = ![thread, ""].includes(rolloutId(file.path));
  if (!isObject(header?.history_base) && !isRewind) return [];

  const rollouts = rolloutsAround(file.path, disk).filter((path) => path !== file.path);
  const chain = new Map<string, Inherited>();
  for (let base = header?.history_base; isObject(base);) {
    const wanted = base.thread_id;
    const path = rollouts.find((candidate) => rolloutId(candidate) === wanted);
    if (path === undefined || chain.has(path)) break;
    const baseHeader = headerOf(disk.transcript(path));
    chain.set(path, { path, endsAt: cutOf(base), rest: baseHeader?.id === thread ? "retracted" : "ignored" });
    base = baseHeader?.history_base;
  }

  // A rewind to before an earlier rewind leaves that one's file out of the chain, with all of its prompts.
  const abandoned = rollouts
    .filter((path) => isRewind && basename(path).includes(`-${thread}`) && !chain.has(path))
    .filter((path) => rolloutId(path) < rolloutId(file.path))
    .map((path): Inherited => ({ path, endsAt: () => true, rest: "retracted" }));
  return [...[...chain.values()].reverse(), ...abandoned];
}

/** Ordinals survive a change of line ends or of paths in the file, which offsets do not. */
function cutOf(base: JsonObject): Inherited["endsAt"] {
  const endOrdinal = asNumber(base.end_ordinal_exclusive);
  const endOffset = asNumber(base.end_byte_offset) ?? Infinity;
  return (row, offset) => {
    const ordinal = asNumber(row.ordinal);
    return ordinal === undefined || endOrdinal === undefined ? offset >= endOffset : ordinal >= endOrdinal;
  };
}

/** Each subagent has a rollout of its own, whose header names its parent. Only those begun meanwhile are opened. */
export function companions(file: Transcript, disk: Disk, { state }: MainRead<CodexState>): Companion[] {
  const thread = state.spawned ? asString(headerOf(file)?.id) : undefined;
  if (thread === undefined) return [];
  const lastActive = firstOf(file.last(), (row) => asTime(row.timestamp));
  const until = lastActive ? Date.parse(lastActive) + HOUR_MS : Infinity;
  const family = new Set<unknown>([thread]);
  return rolloutsAround(file.path, disk).flatMap((path) => {
    const id = rolloutId(path);
    if (id <= thread || Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16) > until) return [];
    const header = headerOf(disk.transcript(path));
    const spawn = asObject(asObject(asObject(header?.source).subagent).thread_spawn);
    if (!family.has(spawn.parent_thread_id)) return [];
    family.add(header?.id ?? id);
    return [{ path, source: asString(spawn.agent_nickname ?? header?.agent_nickname) ?? id }];
  });
}

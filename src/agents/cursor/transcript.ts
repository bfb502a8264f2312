// `agent-transcripts`, which the editor and the CLI both write. It has no tool results, no answers and no token counts.
import { basename, dirname, join, sep } from "node:path";
import { asObject, asObjects, asString, firstOf, type JsonObject } from "../../platform/fields";
import { ancestors } from "../../platform/paths";
import { type Disk, statFile } from "../../sessions/disk";
import type { AgentReader } from "../../sessions/jsonl/reader";
import { transcriptName } from "../../sessions/outline";
import { MAIN_SOURCE, type Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import { recordCall, textsIn } from "../../sessions/recording/tool-calls";
import type { Machine } from "../../sessions/source";
import { isClientText } from "../../sessions/words/client-text";
import { markdownTemplates } from "../../sessions/words/template-files";
import { GATE_REMINDER, typedText } from "../../sessions/words/typed-text";
import { questionsIn, TOOLS } from "./tools";

const QUERY = /<user_query>([^]*)<\/user_query>/;
const TIMESTAMP = /<timestamp>\w{1,12}, ([^(<]{1,40})\(UTC(?:([+-])(\d{1,2})(?::(\d\d))?)?\)/;
const DEEPEST_PROJECT = 24;

interface CursorState {
  rows: number;
  /** In milliseconds. Only prompts have a time, to the minute, so each row after one counts a millisecond more. */
  clock: number;
}

export const cursorFolder = ({ home, variables }: Machine): string =>
  variables.CURSOR_CONFIG_DIR || join(home, ".cursor");

const textOf = ({ message }: JsonObject): string => textsIn(asObject(message).content).join("\n");

/** What is outside the tags is the client's. Early versions wrote no tags. */
function queryIn(text: string): string {
  return (
    QUERY.exec(text)?.[1]?.replace(/^\n|\n$/g, "") ??
    (isClientText(text) || text.trimStart().startsWith("<") ? "" : text)
  );
}

function timeIn(text: string): number {
  const [, local, sign = "+", hours = "0", minutes = "00"] = TIMESTAMP.exec(text) ?? [];
  return Date.parse(`${local ?? ""} GMT${sign}${hours.padStart(2, "0")}${minutes}`);
}

export const transcriptReader: AgentReader<CursorState> = {
  configFolders: (machine) => [...new Set([cursorFolder(machine), join(machine.home, ".cursor")])],
  patterns: ["projects/*/agent-transcripts/*/*.jsonl", "projects/*/agent-transcripts/*.jsonl"],
  recognises: ({ role, type, message }) =>
    type === undefined && (role === "user" || role === "assistant") && "content" in asObject(message),
  templates: (_file, disk, cwd, machine) =>
    markdownTemplates(disk, [
      join(cursorFolder(machine), "commands"),
      ...(cwd ? [join(cwd, ".cursor", "commands")] : []),
    ]),

  companions({ path }, disk) {
    const folder = join(dirname(path), "subagents");
    const names = basename(dirname(path)) === transcriptName(path) ? disk.list(folder).map(({ name }) => name) : [];
    return names
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => ({ path: join(folder, name), source: transcriptName(name) }));
  },

  outline(file, disk) {
    const title = firstOf(
      file.first('"user"'),
      (record) => (record.role === "user" && queryIn(textOf(record))) || undefined,
    );
    const helper = basename(dirname(file.path)) === "subagents";
    return {
      id: transcriptName(file.path),
      cwd: workspaceOf(file.path, disk),
      title,
      empty: title === undefined,
      helper,
    };
  },

  start(recorder, saved, path = "") {
    const stats = statFile(path);
    const born = stats && stats.birthtimeMs > 0 ? stats.birthtimeMs : Infinity;
    const state = { ...(saved ?? { rows: 0, clock: Math.min(born, stats?.mtimeMs ?? 0) }) };
    return { take: (record) => takeRow(recorder, state, record), save: () => ({ ...state }) };
  },
};

function takeRow(recorder: Recorder, state: CursorState, record: JsonObject): void {
  if (record.role === undefined && record.status === undefined) return;
  const text = textOf(record);
  const stated = record.role === "user" ? timeIn(text) : NaN;
  state.clock = stated > state.clock || (state.rows === 0 && stated > 0) ? stated : state.clock + 1;
  const at = { key: `${recorder.source} ${state.rows++}`, ts: new Date(state.clock).toISOString() };
  const isMain = recorder.source === MAIN_SOURCE;
  if (record.role === "user" && isMain) {
    const query = queryIn(text);
    if (!query.startsWith(GATE_REMINDER)) recorder.entry(at, typedText(query));
  } else if (record.role === "assistant") {
    if (isMain) recorder.entry(at, { kind: "message", text: text.replace(/\n{0,2}\[REDACTED\]$/, "") });
    for (const [index, block] of asObjects(asObject(record.message).content).entries())
      if (block.type === "tool_use") takeCall(recorder, { ...at, key: `${at.key} ${index}` }, block);
  } else if (record.status === "aborted") recorder.entry(at, { kind: "interruption" });
}

function takeCall(recorder: Recorder, at: Stamp, block: JsonObject): void {
  const tool = asString(block.name) ?? "";
  const input = typeof block.input === "string" ? { patch: block.input } : asObject(block.input);
  if (tool === "AskQuestion") recorder.entry(at, { kind: "message", text: questionsIn(input) });
  else if (tool === "CreatePlan")
    recorder.entry(at, { kind: "plan", text: asString(input.plan) ?? "", verdict: "undecided" });
  else recordCall(recorder, at, TOOLS, { tool, input, succeeded: undefined, output: () => "" });
}

const folded = (name: string): string =>
  name
    .replace(/[^a-z\d]+/gi, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();

/** The project's folder is named after its path, with the punctuation lost. A trusted one has the path in a file. */
function workspaceOf(transcript: string, disk: Disk): string {
  const transcripts = ancestors(transcript).find((folder) => basename(folder) === "agent-transcripts");
  if (transcripts === undefined) return "";
  const project = dirname(transcripts);
  const slug = folded(basename(project));
  const descend = (folder: string, rest: string, depth: number): string | undefined => {
    if (rest === "") return folder;
    for (const { name, isFolder } of depth < DEEPEST_PROJECT ? disk.list(folder) : []) {
      const own = folded(name);
      const found =
        isFolder &&
        own &&
        `${rest}-`.startsWith(`${own}-`) &&
        descend(join(folder, name), rest.slice(own.length + 1), depth + 1);
      if (found) return found;
    }
    return undefined;
  };
  const trusted = asString(disk.json(join(project, ".workspace-trusted"))?.workspacePath);
  return trusted ?? (sep === "\\" ? descend(`${slug.charAt(0)}:\\`, slug.slice(2), 0) : descend("/", slug, 0)) ?? "";
}

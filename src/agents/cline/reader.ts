// Cline 3 keeps a session's messages in one JSON document, with its facts and its last compaction in files beside it.
import { basename, join } from "node:path";
import { asNumber, asObject, asObjects, asString, asTime, type JsonObject, parseObject } from "../../platform/fields";
import type { AgentReader } from "../../sessions/jsonl/reader";
import { MAIN_SOURCE, type Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import { recordAnswers, recordCall, targetOf, textsIn, type ToolRoles } from "../../sessions/recording/tool-calls";
import type { Machine } from "../../sessions/source";
import { slashCommand } from "../../sessions/words/slash-commands";
import { type TypedEntry, typedText, withImages } from "../../sessions/words/typed-text";

const ENDING = ".messages.json";
const TOOLS: ToolRoles = { run_commands: "shell", editor: "edit", apply_patch: "patch", read_files: "read" };
const INPUT = /<user_input(?: [^>\n]{0,200})?>([^]*)<\/user_input>/;
const COMMAND = /<user_command slash="([^"\n]{1,100})"[^>\n]{0,200}>([^]*)<\/user_command>/;
const NOTICE = /^\s*<(mode_notice|hook_context)\b[^]*?<\/\1>\s*/;

export const dataFolder = ({ home, variables }: Machine): string =>
  variables.CLINE_DATA_DIR || join(variables.CLINE_DIR || join(home, ".cline"), "data");

const beside = (path: string, ending: string): string => path.slice(0, -ENDING.length) + ending;
const tokensOf = ({ metrics }: JsonObject): number => asNumber(asObject(metrics).inputTokens) ?? 0;

export const clineReader: AgentReader<null> = {
  configFolders: (machine) => [dataFolder(machine)],
  patterns: [`sessions/*/*${ENDING}`],
  namedPlaces: ({ variables: { CLINE_SESSION_DATA_DIR: folder } }) =>
    folder ? [{ folder, patterns: [`*/*${ENDING}`] }] : [],
  recognises: (record) => "messages" in record && "updated_at" in record && "sessionId" in record,
  companions: ({ path }) => [{ path: beside(path, ".compaction.json"), source: MAIN_SOURCE }],

  outline(file, disk) {
    const [document = {}] = file.first();
    const { cwd, workspace_root: root, metadata } = disk.json(beside(file.path, ".json")) ?? {};
    const messages = asObjects(document.messages);
    return {
      id: asString(document.sessionId) ?? basename(file.path, ENDING),
      cwd: asString(cwd ?? root) ?? "",
      title: asString(asObject(metadata).title),
      updated: asTime(document.updated_at),
      tokens: messages.map(tokensOf).findLast(Boolean),
      empty: messages.length === 0,
      helper: (document.agent ?? "lead") !== "lead",
    };
  },

  start: (recorder) => ({
    take: (document) => ("source_message_count" in document ? takeCompaction : takeSession)(recorder, document),
    save: () => null,
  }),
};

function takeCompaction(recorder: Recorder, { messages, updated_at }: JsonObject): void {
  const { summary, generatedAt } = asObject(asObjects(messages)[0]?.metadata);
  const ts = asTime(generatedAt ?? updated_at);
  recorder.entry({ key: `compaction ${ts ?? ""}`, ts }, { kind: "compaction" });
  recorder.entry({ key: `summary ${ts ?? ""}`, ts }, { kind: "summary", text: asString(summary) ?? "" });
}

function takeSession(recorder: Recorder, { messages, origin }: JsonObject): void {
  const calls = new Map<unknown, { readonly use: JsonObject; readonly ts?: string }>();
  recorder.describe({ version: asString(asObject(origin).version) });
  for (const [index, message] of asObjects(messages).entries()) {
    const at = { key: asString(message.id) ?? `message ${index}`, ts: asTime(message.ts) };
    const [blocks, text] = [asObjects(message.content), textsIn(message.content).join("\n")];
    if (message.role === "assistant") {
      calls.clear();
      recorder.entry(at, { kind: "message", text });
      recorder.tokens(at.ts, tokensOf(message));
      for (const use of blocks) if (use.type === "tool_use") calls.set(use.id, { use, ts: at.ts });
      continue;
    }
    for (const [position, result] of blocks.entries()) {
      if (result.type === "tool_result")
        takeResult(recorder, { ...at, key: `${at.key} ${position}` }, calls.get(result.tool_use_id)?.use ?? {}, result);
      calls.delete(result.tool_use_id);
    }
    if (!isClientsOwn(message, text))
      recorder.entry(at, promptOf(text, blocks.filter(({ type }) => type === "image").length));
  }
  for (const { use, ts } of calls.values())
    recorder.unfinished({ tool: asString(use.name) ?? "", target: targetOf(asObject(use.input)), ts });
}

/** What the user types is always inside a tag, so a bare `[SYSTEM]` is one of Cline's reminders to its model. */
function isClientsOwn({ metadata }: JsonObject, text: string): boolean {
  return asObject(metadata).displayRole === "system" || text.startsWith("[SYSTEM] ");
}

function promptOf(text: string, images: number): TypedEntry {
  const [, name, args = ""] = COMMAND.exec(text) ?? [];
  if (name !== undefined) return slashCommand(name, args, "custom");
  return typedText(withImages((INPUT.exec(text)?.[1] ?? text).replace(NOTICE, ""), images));
}

/** One call may run several commands or read several files, and has a result for each. */
function takeResult(
  recorder: Recorder,
  at: Stamp,
  use: JsonObject,
  { name, content, is_error: isError }: JsonObject,
): void {
  const [tool = "", input, text = ""] = [asString(use.name ?? name), asObject(use.input), asString(content)];
  if (tool === "ask_question")
    recordAnswers(recorder, at, [{ question: input.question, answers: isError === true ? [] : textsIn(content) }]);
  else if (isError === true) {
    if (text.includes("rejected by the user")) recorder.entry(at, { kind: "rejection", tool, target: targetOf(input) });
  } else {
    const results = Array.isArray(content) ? asObjects(content) : [parseObject(text) ?? { result: text }];
    for (const [index, { query, result, success }] of results.entries()) {
      const own = TOOLS[tool] === "shell" ? { command: query } : TOOLS[tool] === "read" ? { path: query } : input;
      const call = {
        tool,
        input: own,
        succeeded: typeof success === "boolean" ? success : undefined,
        output: () => asString(result) ?? "",
      };
      recordCall(recorder, { ...at, key: `${at.key} ${index}` }, TOOLS, call);
    }
  }
}

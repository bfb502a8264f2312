import { join } from "node:path";
import { asNumber, asObject, asObjects, asString, asTime, firstOf, type JsonObject } from "../../platform/fields";
import type { AgentReader, Reading } from "../../sessions/jsonl/reader";
import { Branches } from "../../sessions/recording/branches";
import type { Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import {
  OpenCalls,
  recordAnswers,
  recordCall,
  type SavedCalls,
  targetOf,
  textsIn,
  type ToolRoles,
} from "../../sessions/recording/tool-calls";
import type { Machine } from "../../sessions/source";
import { soundsLikeUser, withoutClientText } from "../../sessions/words/client-text";
import { slashCommand } from "../../sessions/words/slash-commands";
import { markdownTemplates } from "../../sessions/words/template-files";
import { recordTemplate } from "../../sessions/words/templates";
import { type TypedEntry, typedText, withImages } from "../../sessions/words/typed-text";

const TOOLS: ToolRoles = { bash: "shell", powershell: "shell", edit: "edit", write: "edit", read: "read" };
const SKILL = /^<skill name="([^"\n]{1,100})"[^>\n]{0,1000}>\n([^]*?)\n<\/skill>(?:\n\n([^]*))?$/;
/** Files named on the command line are put before the prompt. */
const ATTACHED_FILES = /^(?:<file name="[^"\n]{1,1000}">[^]*?<\/file>\n)+/;

interface PiState {
  readonly branches: ReturnType<Branches["save"]>;
  readonly calls: SavedCalls;
}

export const agentFolder = ({ home, variables }: Machine): string =>
  variables.PI_CODING_AGENT_DIR || join(home, ".pi", "agent");

const isHeader = ({ type, id, cwd }: JsonObject): boolean =>
  type === "session" && typeof id === "string" && typeof cwd === "string";

export const piReader: AgentReader<PiState> = {
  configFolders: (machine) => [agentFolder(machine)],
  patterns: ["sessions/*/*.jsonl"],
  namedPlaces: ({ variables: { PI_CODING_AGENT_SESSION_DIR: folder } }) =>
    folder ? [{ folder, patterns: ["*.jsonl", "*/*.jsonl"] }] : [],
  recognises: (record) =>
    isHeader(record) || (record.type === "message" && "parentId" in record && "message" in record),
  templates: (_file, disk, cwd, machine) =>
    markdownTemplates(disk, [join(agentFolder(machine), "prompts"), ...(cwd ? [join(cwd, ".pi", "prompts")] : [])]),

  outline(file) {
    const [header] = file.first();
    if (!header || !isHeader(header)) return undefined;
    const prompt = firstOf(file.first('"user"'), ({ message }) =>
      asObject(message).role === "user" ? promptOf(asObject(message)).said.text : undefined,
    );
    return {
      id: asString(header.id) ?? "",
      cwd: asString(header.cwd) ?? "",
      title: firstOf(file.last('"session_info"'), ({ name }) => asString(name)) ?? prompt,
      updated: firstOf(file.last(), ({ timestamp }) => asTime(timestamp)),
      tokens: firstOf(file.last('"usage"'), ({ message }) => tokensOf(asObject(message)) || undefined),
      empty: prompt === undefined,
    };
  },

  start: (recorder, saved) => new PiReading(recorder, saved),
};

function tokensOf({ usage }: JsonObject): number {
  const { input, cacheRead, cacheWrite } = asObject(usage);
  return (asNumber(input) ?? 0) + (asNumber(cacheRead) ?? 0) + (asNumber(cacheWrite) ?? 0);
}

function promptOf({ content }: JsonObject): {
  readonly said: TypedEntry;
  readonly skill?: { name: string; body: string };
} {
  const text = textsIn(content).join("\n").replace(ATTACHED_FILES, "");
  const [, name, body = "", words = ""] = SKILL.exec(text) ?? [];
  if (name !== undefined)
    return { said: slashCommand(`skill:${name}`, words, "custom"), skill: { name: `/skill:${name}`, body } };
  return {
    said: typedText(
      withImages(withoutClientText(text), asObjects(content).filter(({ type }) => type === "image").length),
    ),
  };
}

class PiReading implements Reading<PiState> {
  readonly #branches: Branches;
  readonly #calls: OpenCalls;

  constructor(
    private readonly recorder: Recorder,
    saved?: PiState,
  ) {
    this.#branches = new Branches(saved?.branches);
    this.#calls = new OpenCalls(saved?.calls);
  }

  take(record: JsonObject): void {
    if (isHeader(record)) return;
    // The entries of version 1 have no ids.
    const key = asString(record.id) ?? `entry ${this.#branches.size}`;
    const at = { key, turn: key, ts: asTime(record.timestamp) };
    this.#branches.add(key, record.parentId);
    if (record.type === "message") this.#takeMessage(at, asObject(record.message));
    else if (record.type === "session_info") this.recorder.describe({ title: asString(record.name) });
    else if (record.type === "compaction") {
      this.recorder.entry(at, { kind: "compaction" });
      this.recorder.entry({ ...at, key: `${key} summary` }, { kind: "summary", text: asString(record.summary) ?? "" });
    } else if (soundsLikeUser(record.type)) this.recorder.unknown(record.type);
  }

  save(): PiState {
    return { branches: this.#branches.save(), calls: this.#calls.save() };
  }

  finish(): void {
    this.#branches.retractOthers(this.recorder);
    this.#calls.recordUnfinished(this.recorder);
  }

  #takeMessage(at: Stamp, message: JsonObject): void {
    const { recorder } = this;
    if (message.role === "user") {
      const { said, skill } = promptOf(message);
      recorder.entry(at, said);
      if (skill) recordTemplate(recorder, at, skill.name, skill.body);
    } else if (message.role === "assistant") this.#takeReply(at, message);
    else if (message.role === "toolResult") this.#takeResult(at, message);
    else if (message.role === "bashExecution") recorder.entry(at, { kind: "shell", text: targetOf(message) });
    else if (soundsLikeUser(message.role)) recorder.unknown(message.role);
  }

  #takeReply(at: Stamp, message: JsonObject): void {
    this.#calls.clear();
    this.recorder.entry(at, { kind: "message", text: textsIn(message.content).join("\n") });
    this.recorder.tokens(at.ts, tokensOf(message));
    if (message.stopReason === "aborted") {
      this.recorder.entry({ ...at, key: `${at.key} stop` }, { kind: "interruption" });
      return;
    }
    for (const { type, id, name, arguments: input } of asObjects(message.content))
      if (type === "toolCall")
        this.#calls.open(asString(id) ?? "", {
          tool: asString(name) ?? "",
          input: asObject(input),
          ts: at.ts,
        });
  }

  /** Questions, todos and approvals are not built in. These are the shapes of the example extensions that come with Pi. */
  #takeResult(at: Stamp, { toolCallId, toolName, content, details, isError }: JsonObject): void {
    const id = asString(toolCallId) ?? "";
    const { tool = asString(toolName) ?? "", input = {} } = this.#calls.close(id) ?? {};
    const { question, answer, todos } = asObject(details);
    const output = (): string => textsIn(content).join("\n");
    if (question !== undefined) recordAnswers(this.recorder, at, [{ question, answers: [answer].flat() }]);
    else if (todos !== undefined)
      this.recorder.taskList(
        at,
        asObjects(todos).map((todo, index) => ({
          id: String(asNumber(todo.id) ?? index + 1),
          subject: asString(todo.text) ?? "",
          status: todo.done === true ? "completed" : "pending",
        })),
      );
    else if (isError === true && output().startsWith("Blocked by user"))
      this.recorder.entry(at, { kind: "rejection", tool, target: targetOf(input) });
    // An error with no exit code is a command that was stopped, or never ran.
    else if (isError !== true || /exited with code \d+\s*$/.test(output().slice(-100)))
      recordCall(this.recorder, at, TOOLS, { tool, input, succeeded: isError !== true, output });
  }
}

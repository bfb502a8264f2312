import { join } from "node:path";
import { asNumber, asObject, asObjects, asString, asTime, firstOf, type JsonObject } from "../../platform/fields";
import type { AgentReader, Reading } from "../../sessions/jsonl/reader";
import { transcriptName } from "../../sessions/outline";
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
import { recordTemplate } from "../../sessions/words/templates";
import { GATE_REMINDER, typedText, withImages } from "../../sessions/words/typed-text";

const TOOLS: ToolRoles = {
  run_shell_command: "shell",
  edit: "edit",
  replace: "edit",
  write_file: "edit",
  read_file: "read",
  todo_write: "todos",
};
const MID_TURN = "mid_turn_user_message";

interface QwenState {
  readonly branches: ReturnType<Branches["save"]>;
  readonly calls: SavedCalls;
  /** The command that was just sent to the model. The next prompt is its expansion, though marked as the user's. */
  readonly expanding?: string;
}

export const settingsFolder = ({ home, variables }: Machine): string => variables.QWEN_HOME || join(home, ".qwen");

const partsOf = ({ message }: JsonObject): JsonObject[] => asObjects(asObject(message).parts);
const tokensOf = ({ usageMetadata }: JsonObject): number | undefined =>
  asNumber(asObject(usageMetadata).promptTokenCount);

/** The parts after the first are files and the context of hooks. */
function typedIn(record: JsonObject): string {
  return asString(asObject(record.systemPayload).displayText) ?? withoutClientText(textsIn(partsOf(record))[0] ?? "");
}

export const qwenReader: AgentReader<QwenState> = {
  configFolders: (machine) => [machine.variables.QWEN_RUNTIME_DIR || settingsFolder(machine)],
  patterns: ["projects/*/chats/*.jsonl"],
  recognises: isQwenRecord,

  outline(file) {
    const first = firstOf(file.first(), (record) => (typeof record.cwd === "string" ? record : undefined));
    const prompt = firstOf(file.first('"user"'), (record) => (record.type === "user" ? typedIn(record) : undefined));
    return {
      // A fork's first records are copies, so only the last is sure to have this session's id.
      id: firstOf(file.last(), ({ sessionId }) => asString(sessionId)) ?? transcriptName(file.path),
      cwd: asString(first?.cwd) ?? "",
      title:
        firstOf(file.last('"custom_title"'), ({ systemPayload }) => asString(asObject(systemPayload).customTitle)) ??
        prompt,
      updated: firstOf(file.last(), ({ timestamp }) => asTime(timestamp)),
      tokens: firstOf(file.last("promptTokenCount"), tokensOf),
      empty: prompt === undefined,
    };
  },

  start: (recorder, saved) => new QwenReading(recorder, saved),
};

/** Its records have the ids of Claude Code's, around the messages of Gemini's API. */
function isQwenRecord(record: JsonObject): boolean {
  return "parentUuid" in record && ("systemPayload" in record || "parts" in asObject(record.message));
}

class QwenReading implements Reading<QwenState> {
  readonly #branches: Branches;
  readonly #calls: OpenCalls;
  #expanding: string | undefined;

  constructor(
    private readonly recorder: Recorder,
    saved?: QwenState,
  ) {
    this.#branches = new Branches(saved?.branches);
    this.#calls = new OpenCalls(saved?.calls);
    this.#expanding = saved?.expanding;
  }

  take(record: JsonObject): void {
    const key = asString(record.uuid);
    if (key === undefined) return;
    const at = { key, turn: key, ts: asTime(record.timestamp) };
    this.#branches.add(key, record.subtype === "rewind" ? record.parentUuid : undefined);
    this.recorder.describe({
      branch: asString(record.gitBranch),
      version: asString(record.version),
      window: asNumber(record.contextWindowSize),
    });
    if (record.type === "user") this.#takePrompt(at, record);
    else if (record.type === "assistant") this.#takeReply(at, record);
    else if (record.type === "tool_result") this.#takeResult(at, record);
    else if (record.type === "system") this.#takeEvent(at, record.subtype, asObject(record.systemPayload));
    else if (soundsLikeUser(record.type)) this.recorder.unknown(record.type);
  }

  save(): QwenState {
    return { branches: this.#branches.save(), calls: this.#calls.save(), expanding: this.#expanding };
  }

  finish(): void {
    this.#branches.retractOthers(this.recorder);
    this.#calls.recordUnfinished(this.recorder);
  }

  #takePrompt(at: Stamp, record: JsonObject): void {
    const { subtype, provenance = "real_user", isSidechain } = record;
    const [command, text] = [this.#expanding, typedIn(record)];
    this.#expanding = undefined;
    if (provenance !== "real_user" || isSidechain === true || text.startsWith(GATE_REMINDER)) return;
    if (command !== undefined) recordTemplate(this.recorder, at, command, textsIn(partsOf(record))[0] ?? "");
    else if (subtype === undefined || subtype === MID_TURN) {
      const images = partsOf(record).filter(({ inlineData }) => inlineData !== undefined).length;
      this.recorder.entry(at, typedText(withImages(text, images), subtype === MID_TURN ? "mid-turn" : "prompt"));
    } else if (soundsLikeUser(subtype)) this.recorder.unknown(subtype);
  }

  #takeReply(at: Stamp, record: JsonObject): void {
    this.#expanding = undefined;
    this.#calls.clear();
    this.recorder.entry(at, { kind: "message", text: textsIn(partsOf(record)).join("") });
    this.recorder.tokens(at.ts, tokensOf(record) ?? 0);
    for (const { id, name, args } of partsOf(record).map(({ functionCall }) => asObject(functionCall)))
      if (typeof name === "string")
        this.#calls.open(asString(id) ?? name, { tool: name, input: asObject(args), ts: at.ts });
  }

  #takeResult(at: Stamp, record: JsonObject): void {
    const { recorder } = this;
    const { id, name, response } = asObject(partsOf(record)[0]?.functionResponse);
    const { status, resultDisplay } = asObject(record.toolCallResult);
    const { tool = asString(name) ?? "", input = {} } = this.#calls.close(asString(id ?? name) ?? "") ?? {};
    const { output, error } = asObject(response);
    const { answers, exitCode, output: shown } = asObject(resultDisplay);
    const said = asString(output ?? error) ?? "";

    if (tool === "ask_user_question") {
      const answersTo = (asked: unknown): unknown[] =>
        asObjects(answers).flatMap(({ question, answer }) => (question === asked ? answer : []));
      recordAnswers(
        recorder,
        at,
        asObjects(input.questions).map(({ question }) => ({ question, answers: answersTo(question) })),
      );
    } else if (tool === "exit_plan_mode" && typeof input.plan === "string") {
      const isApproved = status === "success" && !/not approved|rejected/i.test(said);
      recorder.entry(at, {
        kind: "plan",
        text: input.plan,
        verdict: isApproved ? "approved" : status === "error" ? "undecided" : "rejected",
      });
    } else if (status === "cancelled") {
      if (said.includes("User did not allow")) recorder.entry(at, { kind: "rejection", tool, target: targetOf(input) });
    } else {
      const code = asNumber(exitCode) ?? Number(/^Exit Code: (\d+)/m.exec(said.slice(-500))?.[1]);
      const succeeded =
        TOOLS[tool] !== "shell"
          ? status !== "error" && error === undefined
          : Number.isNaN(code)
            ? undefined
            : code === 0;
      recordCall(recorder, at, TOOLS, { tool, input, succeeded, output: () => asString(shown) ?? said });
    }
  }

  #takeEvent(at: Stamp, subtype: unknown, payload: JsonObject): void {
    if (subtype === "custom_title") this.recorder.describe({ title: asString(payload.customTitle) });
    else if (subtype === "slash_command" && payload.phase === "invocation") {
      const [, name = "", args = ""] = /^(\S+)\s?([^]*)/.exec(asString(payload.rawCommand) ?? "") ?? [];
      this.#expanding = payload.sentToModel === true ? name : undefined;
      this.recorder.entry(at, slashCommand(name, args, payload.sentToModel === true ? "custom" : "built-in"));
    } else if (subtype === "chat_compression") {
      const [first = ""] = textsIn(asObjects(payload.compressedHistory)[0]?.parts);
      const summary = /^<state_snapshot>([^]*)<\/state_snapshot>/.exec(first)?.[1] ?? first;
      this.recorder.entry(at, { kind: "compaction", trigger: asString(asObject(payload.info).triggerReason) });
      this.recorder.entry({ ...at, key: `${at.key} summary` }, { kind: "summary", text: summary });
    }
  }
}

// One conversation, from the messages of OpenCode 1 or the rows of OpenCode 2.
import { asArray, asNumber, asObject, asObjects, asString, asTime, type JsonObject } from "../../platform/fields";
import { MAIN_SOURCE, Recorder } from "../../sessions/recording/recorder";
import type { Recording, Stamp } from "../../sessions/recording/recording";
import { recordAnswers, recordCall, targetOf, textsIn, type ToolRoles } from "../../sessions/recording/tool-calls";
import { soundsLikeUser, withoutClientText } from "../../sessions/words/client-text";
import { typedText, withImages } from "../../sessions/words/typed-text";

const TOOLS: ToolRoles = {
  bash: "shell",
  shell: "shell",
  edit: "edit",
  multiedit: "edit",
  write: "edit",
  patch: "patch",
  apply_patch: "patch",
  read: "read",
  todowrite: "todos",
};
const REJECTED =
  /^The user (?:rejected permission to use this specific|declined this) tool call(?: with the following feedback: ([^]*))?/;
const USERS_SHELL = "The following tool was executed by the user";
/** How `opencode run` stores an argument that has a space in it. */
const QUOTED_ARGUMENT = /^"((?:[^"\\]|\\[^])*)"$/;

export interface Message {
  readonly id: string;
  /** The `role` of version 1, or the `type` of version 2. */
  readonly kind: string;
  readonly data: JsonObject;
  /** Only in version 1. Version 2 has them in `data`. */
  readonly parts?: readonly JsonObject[];
}

export interface Conversation {
  readonly messages: readonly Message[];
  /** The first message that the user undid. */
  readonly undoneFrom?: string;
  readonly version?: string;
}

/** In a subagent's conversation, the prompts are the parent agent's. */
export function recordConversation(source: string, { messages, undoneFrom, version }: Conversation): Recording {
  const recorder = new Recorder(source);
  recorder.describe({ version });
  for (const [index, message] of messages.entries()) {
    const { id, kind, data } = message;
    const at = { key: id, ts: asTime(asObject(data.time).created) };
    const before = messages[index - 1];
    if (id === undoneFrom) recorder.setRetracting(true);
    if (kind === "user") {
      if (source === MAIN_SOURCE) takePrompt(recorder, at, message);
    } else if (kind === "assistant") takeReply(recorder, at, message, before);
    else if (kind === "shell") recorder.entry(at, { kind: "shell", text: targetOf(data) });
    else if (kind === "compaction" && data.status === "completed")
      takeCompaction(recorder, at, asString(data.summary) ?? "", asString(data.reason));
    else if (kind === "idle" && data.outcome === "interrupted" && !(before && partsOf(before).some(rejectionOf)))
      recorder.entry(at, { kind: "interruption" });
    else if (soundsLikeUser(kind)) recorder.unknown(kind);
  }
  return recorder.snapshot();
}

const partsOf = ({ parts, data }: Message): readonly JsonObject[] => parts ?? asObjects(data.content);

function takePrompt(recorder: Recorder, at: Stamp, { data, parts = [] }: Message): void {
  const own = parts.filter(({ synthetic, ignored }) => synthetic !== true && ignored !== true);
  const stored = (asString(data.text) ?? textsIn(own).join("\n")).replace(/^\n|\n$/g, "");
  const argument = stored.includes(" ") ? QUOTED_ARGUMENT.exec(stored)?.[1]?.replaceAll('\\"', '"') : undefined;
  const images = [...own, ...asObjects(data.files)].filter(({ mime }) => asString(mime)?.startsWith("image/")).length;
  const command = own.find(({ type }) => type === "subtask");
  // A command that runs in a subagent leaves only its expansion, with the typed words somewhere in it.
  const text = withoutClientText(argument ?? (stored || (asString(command?.prompt) ?? "")));
  recorder.entry(at, typedText(withImages(text, images)));
}

function takeCompaction(recorder: Recorder, at: Stamp, summary: string, trigger?: string): void {
  recorder.entry(at, { kind: "compaction", trigger });
  recorder.entry({ ...at, key: `${at.key} summary` }, { kind: "summary", text: summary });
}

function takeReply(recorder: Recorder, at: Stamp, message: Message, before: Message | undefined): void {
  const { data } = message;
  const parts = partsOf(message);
  if (data.summary === true) {
    if (data.error === undefined) takeCompaction(recorder, at, textsIn(parts).join("\n"));
    return;
  }
  const isUsersShell = textsIn(before?.parts).includes(USERS_SHELL);
  let texts = 0;
  for (const part of parts) {
    const call = { ...at, key: `${at.key} ${asString(part.callID ?? part.id) ?? ""}` };
    if (part.type === "text" && part.synthetic !== true && recorder.source === MAIN_SOURCE)
      recorder.entry({ ...at, key: `${at.key} ${texts++}` }, { kind: "message", text: asString(part.text) ?? "" });
    else if (part.type !== "tool") continue;
    else if (isUsersShell)
      recorder.entry(call, { kind: "shell", text: targetOf(asObject(asObject(part.state).input)) });
    else takeCall(recorder, call, part);
  }
  if (asObject(data.error).name === "MessageAbortedError") recorder.entry(at, { kind: "interruption" });
  const { input, cache } = asObject(data.tokens);
  const counts = [input, asObject(cache).read, asObject(cache).write].map((count) => asNumber(count) ?? 0);
  recorder.tokens(
    at.ts,
    counts.reduce((sum, count) => sum + count),
  );
}

function rejectionOf({ state }: JsonObject): { readonly instruction?: string } | undefined {
  const { error } = asObject(state);
  const { type, message } = asObject(error);
  const match = REJECTED.exec(asString(error) ?? asString(message) ?? "");
  if (match) return { instruction: match[1] };
  return type === "permission.rejected" ? { instruction: asString(message) || undefined } : undefined;
}

function takeCall(recorder: Recorder, at: Stamp, part: JsonObject): void {
  const state = asObject(part.state);
  const [tool = "", input, { answers, exit }] = [
    asString(part.tool ?? part.name),
    asObject(state.input),
    asObject(state.metadata),
  ];
  const rejection = rejectionOf(part);
  if (state.status !== "completed" && state.status !== "error")
    recorder.unfinished({ tool, target: targetOf(input), ts: at.ts });
  else if (tool === "question")
    recordAnswers(
      recorder,
      at,
      asObjects(input.questions).map(({ question }, index) => ({
        question,
        answers: asArray(asArray(answers)[index]),
      })),
    );
  else if (rejection) recorder.entry(at, { kind: "rejection", tool, target: targetOf(input), ...rejection });
  else if (state.status === "completed") {
    // A command that fails is still a call that was completed. One that timed out has no exit code.
    const succeeded = TOOLS[tool] === "shell" ? (typeof exit === "number" ? exit === 0 : undefined) : true;
    recordCall(recorder, at, TOOLS, {
      tool,
      input,
      succeeded,
      output: () => asString(state.output) ?? textsIn(state.content).join("\n"),
    });
  }
}

import type { Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import { withoutClientText } from "../../sessions/words/client-text";
import { slashCommand } from "../../sessions/words/slash-commands";
import { type TypedEntry, typedText, withImages } from "../../sessions/words/typed-text";
import type { ChatState } from "./mutations";
import type { ResponsePart } from "./parts";
import type { ChatRequest } from "./request";

type StampFor = (name: string | number) => Stamp;

const BUILT_IN_COMMAND = /^\/(compact|clear|help|fork|rename)(?:\s|$)/;
/** What the editor puts in the place of a prompt file's command. */
const PROMPT_FILE = /^Follow instructions in \[([^\]\n]{1,200}?)(?:\.prompt\.md)?\]\([^\n]{1,2000}?\.md\)\.?(?:\s|$)/;

/** Any part of a chat may change until the log ends, so nothing is recorded before then. */
export function recordChat(recorder: Recorder, { title, window, requests, removed }: ChatState): void {
  recorder.describe({ title, window });
  const rewound = new Set([...removed, ...requests.filter(({ undone }) => undone)].map(({ id }) => id));
  const inOrder = [...removed, ...requests].sort((a, b) => (a.ts ?? "").localeCompare(b.ts ?? ""));
  for (const request of inOrder) {
    const at: StampFor = (name) => ({ key: `${request.id}/${name}`, ts: request.ts, turn: request.id });
    recordPrompt(recorder, request, at);
    recordResponse(recorder, withAnswers(request), at);
    if (request.compacted) recorder.entry(at("compaction"), { kind: "compaction" });
    recorder.entry(at("summary"), { kind: "summary", text: request.summary ?? "" });
    if (request.cancelled) recorder.entry(at("interruption"), { kind: "interruption" });
    if (!rewound.has(request.id)) recorder.tokens(request.ts, request.tokens ?? 0);
  }
  const last = requests.at(-1);
  const open = last?.parts.findLast(({ kind }) => kind !== "other");
  if (open?.kind === "open" && !last?.cancelled) recorder.unfinished({ ...open, ts: last?.ts });
  recorder.retract(({ turn }) => turn !== undefined && rewound.has(turn));
}

function recordPrompt(recorder: Recorder, request: ChatRequest, at: StampFor): void {
  for (const path of request.discarded ?? []) {
    recorder.entry(at(`discarded/${path}`), { kind: "rejection", tool: "edit", target: path });
  }
  if (request.fromSystem) return;
  if (request.text === undefined && request.parts.length > 0) recorder.unknown("request without a message");
  const text = withImages(withoutClientText(request.text ?? ""), request.images ?? 0);
  recorder.entry(at("prompt"), request.fromButton ? { kind: "command", text } : promptOf(text));
}

function promptOf(text: string): TypedEntry {
  const builtIn = BUILT_IN_COMMAND.exec(text);
  const command = builtIn ?? PROMPT_FILE.exec(text);
  if (!command) return typedText(text);
  return slashCommand(command[1] ?? "", text.slice(command[0].length).trim(), builtIn ? "built-in" : "custom");
}

/** The parts of a response, with each question as the user really left it. */
function withAnswers({ parts, answers = [], autopilot }: ChatRequest): ResponsePart[] {
  const unused = [...answers];
  return parts.map((part) => {
    if (part.kind !== "decisions") return part;
    const decisions = part.decisions.map((decision) => {
      if (decision.kind === "rejection") return decision;
      const index = unused.findIndex(({ question }) => question === decision.question);
      const [late = decision] = index < 0 ? [] : unused.splice(index, 1);
      if (autopilot) return { kind: "unanswered", question: decision.question } as const;
      return decision.kind === "answer" ? decision : late;
    });
    return { kind: "decisions", decisions };
  });
}

function recordResponse(recorder: Recorder, parts: readonly ResponsePart[], at: StampFor): void {
  // Each edit is shown inside an empty code block, whose fences are parts of their own.
  const hasEdits = parts.some(({ kind }) => kind === "edit");
  let message = { index: 0, text: "" };
  const endMessage = (): void => {
    recorder.entry(at(message.index), { kind: "message", text: message.text.trim() });
    message = { index: 0, text: "" };
  };

  for (const [index, part] of parts.entries()) {
    if (part.kind === "text") {
      if (hasEdits && /^[`\s]+$/.test(part.text) && part.text.includes("```")) continue;
      message = { index: message.text ? message.index : index, text: message.text + part.text };
    } else if (part.kind !== "other") {
      endMessage();
      recordAction(recorder, part, at(index));
    }
  }
  endMessage();
}

function recordAction(recorder: Recorder, part: ResponsePart, at: Stamp): void {
  recorder.activity();
  if (part.kind === "edit") {
    for (const path of part.paths) recorder.edit(at, path);
  } else if (part.kind === "read") {
    for (const path of part.paths) recorder.read(at, path);
  } else if (part.kind === "todos") {
    recorder.taskList(at, part.tasks);
  } else if (part.kind === "command") {
    recorder.shellCall(at, {
      command: part.command,
      succeeded: part.exitCode === undefined ? undefined : part.exitCode === 0,
      output: () => part.output,
    });
  } else if (part.kind === "decisions") {
    for (const [index, decision] of part.decisions.entries()) {
      recorder.entry({ ...at, key: `${at.key}/${index}/${decision.kind}` }, decision);
    }
  }
}

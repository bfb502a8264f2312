import { asObject, asString, asTime, isObject, type JsonObject } from "../../platform/fields";
import type { Reading } from "../../sessions/jsonl/reader";
import { MAIN_SOURCE, type Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import { isHandoffCommand } from "../../sessions/words/slash-commands";
import { soundsLikeUser } from "../../sessions/words/client-text";
import { recordTemplate } from "../../sessions/words/templates";
import { type ClaudeCall, readCall } from "./calls";
import { asBlocks, blocksOf, textsOf } from "./content";
import { approvalNote, promptIn, queuedPromptIn, readCommand, type Said, summaryIn } from "./prompts";
import { Queue, type SavedQueue } from "./queue";
import { wordsInRefusal } from "./refusals";
import { guessCall, recordOutcome, rejectionKey, rejectionOf } from "./results";
import { bestTitle, titleIn, type Titles } from "./titles";
import { type SavedTurns, Turns } from "./turns";
import { tokensAfter } from "./usage";

const UNNAMED_SUBAGENT = "subagent";
const KNOWN_BLOCKS = new Set<unknown>(["text", "image", "document", "tool_result"]);

export interface ClaudeCodeState {
  readonly turns: SavedTurns;
  /** The calls that wait for their results, by id. */
  readonly calls: readonly (readonly [string, ClaudeCall])[];
  readonly queue: SavedQueue;
  /** The command whose expansion the next row may be. */
  readonly command?: string;
  readonly titles: Titles;
  readonly planFile?: string;
  readonly rowsWithoutId: number;
  /** The subagents that were started and the teams that were led, which say what else to read. */
  readonly agents: readonly string[];
  readonly teams: readonly string[];
}

/** Reads only the row types that it knows: others, such as stored API requests, repeat the user's words. */
export class ClaudeCodeReading implements Reading<ClaudeCodeState> {
  readonly #turns: Turns;
  readonly #calls: Map<string, ClaudeCall>;
  readonly #agents: Set<string>;
  readonly #teams: Set<string>;
  readonly #queue: Queue;
  #command: string | undefined;
  #titles: Titles;
  #planFile: string | undefined;
  #rowsWithoutId: number;
  #branch: string | undefined;
  #version: unknown;
  #turn: string | undefined;

  constructor(
    private readonly recorder: Recorder,
    saved?: ClaudeCodeState,
  ) {
    this.#turns = new Turns(saved?.turns);
    this.#calls = new Map(saved?.calls);
    this.#agents = new Set(saved?.agents);
    this.#teams = new Set(saved?.teams);
    this.#queue = new Queue(recorder, saved?.queue);
    this.#command = saved?.command;
    this.#titles = saved?.titles ?? {};
    this.#planFile = saved?.planFile;
    this.#rowsWithoutId = saved?.rowsWithoutId ?? 0;
  }

  take(row: JsonObject): void {
    const uuid = asString(row.uuid);
    if (row.type !== "user" && row.type !== "assistant" && soundsLikeUser(row.type)) this.recorder.unknown(row.type);
    if (uuid === undefined && !isObject(row.message) && !isObject(row.attachment) && row.type !== "system")
      this.#takeNote(row);
    // Resuming, compacting and forking write old rows again, seldom byte for byte.
    else if (uuid === undefined || !this.#turns.has(uuid)) this.#takeConversation(row, uuid);
  }

  save(): ClaudeCodeState {
    return {
      turns: this.#turns.save(),
      calls: [...this.#calls],
      queue: this.#queue.save(),
      command: this.#command,
      titles: this.#titles,
      planFile: this.#planFile,
      rowsWithoutId: this.#rowsWithoutId,
      agents: [...this.#agents],
      teams: [...this.#teams],
    };
  }

  finish(): void {
    this.#queue.finish(this.#turn);
    const [id, open] = [...this.#calls].at(-1) ?? [];
    for (const [index, question] of open?.questions?.entries() ?? [])
      this.recorder.entry({ key: `${id ?? ""} ${index}`, ts: open?.ts }, { kind: "unanswered", question });
    if (open && !open.questions && open.tool !== "ExitPlanMode") this.recorder.unfinished(open);
    const rewound = this.#turns.rewound();
    if (rewound.size > 0) this.recorder.retract(({ turn }) => rewound.has(Number(turn)));
    this.recorder.describe({ title: bestTitle(this.#titles) });
  }

  #takeConversation(row: JsonObject, uuid: string | undefined): void {
    const blocks = row.type === "user" || row.type === "assistant" ? blocksOf(row) : [];
    const results = blocks.filter((block) => block.type === "tool_result");
    const said = results.length > 0 ? approvalNote(row, blocks) : this.#saidIn(row, blocks);
    const at = this.#place(row, uuid, row.type === "user" && results.length === 0 && said.some(startsTurn));

    if (row.type === "assistant") this.#takeReply(row, blocks, at);
    else if (row.type !== "user" && uuid !== undefined && isObject(row.message)) this.recorder.activity();
    if (!at.source) this.#followInput(row, blocks, said, at);
    for (const result of results) this.#takeResult(row, result, at);
    for (const [index, content] of said.entries())
      this.recorder.entry(index === 0 ? at : { ...at, key: `${at.key} ${index}` }, content);
    this.#noteContext(row, at);
  }

  /** Tells the queue which messages got rows, and logs what a command expanded to. */
  #followInput(row: JsonObject, blocks: readonly JsonObject[], said: readonly Said[], at: Stamp): void {
    const { type, prompt } = asObject(row.attachment);
    this.#turn = at.turn;
    if (type === "queued_command") this.#queue.attached(textsOf(asBlocks(prompt)).join("\n"));
    else if (soundsLikeUser(type)) this.recorder.unknown(`attachment ${type}`);
    if (row.type === "assistant") this.#command = undefined;
    if (row.type !== "user" || blocks[0]?.type === "tool_result") return;

    const text = textsOf(blocks).join("\n");
    const typed = said.find((content) => content.kind === "direction" || content.kind === "command");
    this.#queue.prompted(typed?.text ?? text, typed !== undefined);
    if (this.#command && row.isMeta === true && !isMachineNote(text))
      recordTemplate(this.recorder, at, this.#command, text);
    const isCommand = typed?.kind === "command" || typed?.via === "command";
    this.#command = isCommand ? typed.text.split(/\s/, 1)[0] : undefined;
    for (const block of blocks)
      if (!KNOWN_BLOCKS.has(block.type)) this.recorder.unknown(`content ${String(block.type)}`);
  }

  #saidIn(row: JsonObject, blocks: readonly JsonObject[]): Said[] {
    if (row.isCompactSummary === true && row.isSidechain !== true) return [summaryIn(textsOf(blocks).join("\n"))];
    if (row.type === "user") return promptIn(row, blocks);
    if (row.type === "attachment") return queuedPromptIn(row);
    if (row.type !== "system" || row.isSidechain === true) return [];
    if (row.subtype === "compact_boundary")
      return [{ kind: "compaction", trigger: asString(asObject(row.compactMetadata).trigger) }];
    const command = row.subtype === "local_command" && readCommand(textsOf(asBlocks(row.content)).join("\n"), row);
    return command ? [command] : [];
  }

  #place(row: JsonObject, uuid: string | undefined, isPrompt: boolean): Stamp {
    const ts = asTime(row.timestamp);
    const isGuest = row.isSidechain === true && this.recorder.source === MAIN_SOURCE;
    const source = isGuest ? subagentName(asString(row.agentId)) : undefined;
    if (uuid === undefined) return { key: `${this.recorder.source} ${++this.#rowsWithoutId}`, ts, source };
    const parent = row.parentUuid === null ? null : asString(row.parentUuid);
    return { key: uuid, ts, source, turn: String(this.#turns.add(uuid, parent, isPrompt && !isGuest)) };
  }

  #takeReply(row: JsonObject, blocks: readonly JsonObject[], at: Stamp): void {
    if (row.isApiErrorMessage === true || asObject(row.message).model === "<synthetic>") return;
    this.recorder.activity();
    if (!at.source) this.#queue.replied(at.turn);
    // What a subagent writes is addressed to the agent that started it.
    const texts = this.recorder.source === MAIN_SOURCE && !at.source ? textsOf(blocks) : [];
    if (texts.length > 0) this.recorder.entry(at, { kind: "message", text: texts.join("\n\n") });
    for (const block of blocks) {
      const id = block.type === "tool_use" ? asString(block.id) : undefined;
      if (id === undefined) continue;
      const call = { ...readCall(block), ts: at.ts, cwd: asString(row.cwd) };
      this.#calls.set(id, call);
      if (call.tool === "ExitPlanMode" && call.target && !this.recorder.recorded(id))
        this.recorder.entry({ ...at, key: id }, { kind: "plan", text: call.target, verdict: "undecided" });
    }
  }

  #takeResult(row: JsonObject, result: JsonObject, at: Stamp): void {
    const id = asString(result.tool_use_id) ?? `${at.key} result`;
    const call = this.#calls.get(id) ?? guessCall(row);
    this.#calls.delete(id);
    recordOutcome(
      { at: { key: id, ts: at.ts, source: at.source, turn: at.turn }, call, row, result, planFile: this.#planFile },
      this.recorder,
    );
    const agent = asString(asObject(row.toolUseResult).agentId);
    if (agent) this.#agents.add(agent);
  }

  #noteContext(row: JsonObject, at: Stamp): void {
    const tokens = tokensAfter(row);
    if (tokens !== undefined) this.recorder.tokens(at.ts, tokens);
    const branch = asString(row.gitBranch);
    if (branch !== this.#branch && !at.source) {
      this.#branch = branch;
      this.recorder.describe({ branch });
    }
    if (row.version !== this.#version) this.recorder.describe({ version: asString((this.#version = row.version)) });
    if (typeof row.teamName === "string") this.#teams.add(row.teamName);
    this.#planFile = asString(asObject(row.attachment).planFilePath) ?? this.#planFile;
  }

  /** A row outside the conversation. */
  #takeNote(row: JsonObject): void {
    if (row.type === "queue-operation" && this.recorder.source === MAIN_SOURCE) this.#queue.take(row);
    const title = titleIn(row);
    if (title) this.#titles = { ...this.#titles, ...title };
    // The parent's note of a rejection in a subagent keeps the words when that subagent's file is gone.
    const call = asObject(row.type === "declined-call" && row.call);
    const id = call.madeElsewhere === true ? asString(call.id) : undefined;
    const words = id && wordsInRefusal(asString(call.message) ?? "");
    if (!id || !words) return;
    const at = { key: rejectionKey(id), ts: asTime(call.at), source: UNNAMED_SUBAGENT };
    this.recorder.entry(at, rejectionOf(readCall(call), words));
  }
}

export function subagentName(agentId: string | undefined): string {
  return agentId ? `${UNNAMED_SUBAGENT} ${agentId.replace(/[^\w@.-]/g, "").slice(0, 60)}` : UNNAMED_SUBAGENT;
}

/** The client's notes that can follow a command, and are not its text. */
function isMachineNote(text: string): boolean {
  return /^\s*(?:<(?:local-command|system-reminder)|\[Image|Caveat: )/.test(text);
}

/** Built-in commands and shell input can hang anywhere, so only what the model answers is a turn. */
function startsTurn(said: Said): boolean {
  return said.kind === "direction" || (said.kind === "command" && isHandoffCommand(said.text));
}

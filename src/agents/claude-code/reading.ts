import { asObject, asString, asTime, isObject, type JsonObject } from "../../platform/fields";
import type { Reading } from "../../sessions/jsonl/reader";
import { MAIN_SOURCE, type Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import { isHandoffCommand } from "../slash-commands";
import { type Call, readCall } from "./calls";
import { asBlocks, blocksOf, textsOf } from "./content";
import { approvalNote, promptIn, queuedPromptIn, readCommand, type Said } from "./prompts";
import { wordsInRefusal } from "./refusals";
import { guessCall, recordOutcome, rejectionKey, rejectionOf } from "./results";
import { bestTitle, titleIn, type Titles } from "./titles";
import { type SavedTurns, Turns } from "./turns";
import { tokensAfter } from "./usage";

const UNNAMED_SUBAGENT = "subagent";

export interface ClaudeCodeState {
  readonly turns: SavedTurns;
  /** The calls that wait for their results, by id. */
  readonly calls: readonly (readonly [string, Call])[];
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
  readonly #calls: Map<string, Call>;
  readonly #agents: Set<string>;
  readonly #teams: Set<string>;
  #titles: Titles;
  #planFile: string | undefined;
  #rowsWithoutId: number;
  #branch: string | undefined;

  constructor(
    private readonly recorder: Recorder,
    saved?: ClaudeCodeState,
  ) {
    this.#turns = new Turns(saved?.turns);
    this.#calls = new Map(saved?.calls);
    this.#agents = new Set(saved?.agents);
    this.#teams = new Set(saved?.teams);
    this.#titles = saved?.titles ?? {};
    this.#planFile = saved?.planFile;
    this.#rowsWithoutId = saved?.rowsWithoutId ?? 0;
  }

  take(row: JsonObject): void {
    const uuid = asString(row.uuid);
    if (uuid === undefined && !isObject(row.message) && !isObject(row.attachment) && row.type !== "system")
      this.#takeNote(row);
    // Resuming, compacting and forking write old rows again, seldom byte for byte.
    else if (uuid === undefined || !this.#turns.has(uuid)) this.#takeConversation(row, uuid);
  }

  save(): ClaudeCodeState {
    return {
      turns: this.#turns.save(),
      calls: [...this.#calls],
      titles: this.#titles,
      planFile: this.#planFile,
      rowsWithoutId: this.#rowsWithoutId,
      agents: [...this.#agents],
      teams: [...this.#teams],
    };
  }

  finish(): void {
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
    for (const result of results) this.#takeResult(row, result, at);
    for (const [index, content] of said.entries())
      this.recorder.entry(index === 0 ? at : { ...at, key: `${at.key} ${index}` }, content);
    this.#noteContext(row, at);
  }

  #saidIn(row: JsonObject, blocks: readonly JsonObject[]): Said[] {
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
    // What a subagent writes is addressed to the agent that started it.
    const texts = this.recorder.source === MAIN_SOURCE && !at.source ? textsOf(blocks) : [];
    if (texts.length > 0) this.recorder.entry(at, { kind: "message", text: texts.join("\n\n") });
    for (const block of blocks) {
      const id = block.type === "tool_use" ? asString(block.id) : undefined;
      if (id === undefined) continue;
      const call = readCall(block);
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
    if (typeof row.teamName === "string") this.#teams.add(row.teamName);
    this.#planFile = asString(asObject(row.attachment).planFilePath) ?? this.#planFile;
  }

  /** A row outside the conversation. */
  #takeNote(row: JsonObject): void {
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

/** Built-in commands and shell input can hang anywhere, so only what the model answers is a turn. */
function startsTurn(said: Said): boolean {
  return said.kind === "direction" || (said.kind === "command" && isHandoffCommand(said.text));
}

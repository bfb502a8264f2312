import { asObject, asString, type JsonObject } from "../../platform/fields";
import type { EntryContent } from "../../sessions/session";
import { withoutClientText } from "../../sessions/words/client-text";
import type { TypedEntry } from "../../sessions/words/typed-text";
import { isHandoffCommand, slashCommand } from "../../sessions/words/slash-commands";
import { asBlocks, between, textsOf } from "./content";
import { isInterruption, isMachineText } from "./machine-text";

const BUILT_IN_COMMANDS = new Set(
  `add-dir agents bashes branch btw bug clear color compact config context copy cost diff doctor effort exit export fast
  feedback fork goal help hooks ide keybindings login logout mcp memory model output-style permissions plan plugin plugins
  quit release-notes reload-plugins rename resume rewind sandbox skills stats status tag tasks terminal-setup theme todos
  upgrade usage vim`.split(/\s+/),
);
const TYPED_SOURCES = new Set<unknown>(["typed", "queued", "suggestion_accepted"]);
const TOOL_LOADED = "Tool loaded.";
const PLAN_HANDOVER = "Implement the following plan:";
const PLAN_HANDOVER_NOTE = "\n\nUser feedback on this plan: ";
const PASTE_TAG = /(?:\n\n)?<pasted_content id="([\w-]{1,40})">\n|\n<\/pasted_content id="([\w-]{1,40})">(?:\n\n)?/g;

export type Said = Exclude<EntryContent, { kind: "tasks" }>;

/** How sure a row, or a queued prompt, is that a person wrote it. */
type Authorship = "typed" | "person" | "unmarked" | "machine";

/** What the user said or did in a user row that holds no tool result. */
export function promptIn(row: JsonObject, blocks: readonly JsonObject[]): Said[] {
  const authorship = authorshipOf(row);
  // A subagent's prompts come from its parent, unless a row says otherwise.
  if (row.isSidechain === true && (!isPersons(authorship) || row.parentUuid === null)) return [];
  return readPrompt(row, blocks, authorship);
}

/** What the user typed while a tool ran. It has no user row, only this attachment. */
export function queuedPromptIn(row: JsonObject): Said[] {
  const queued = asObject(row.attachment);
  if (queued.type !== "queued_command" || (queued.commandMode ?? "prompt") !== "prompt") return [];
  const authorship = authorshipOf(queued);
  if (row.isSidechain === true && !isPersons(authorship)) return [];
  return readPrompt(queued, asBlocks(queued.prompt), authorship).map((said) =>
    said.kind === "direction" ? { ...said, via: "mid-turn" } : said,
  );
}

/** The user's words in a `queue-operation` row. The client queues its own notes too, and commands get rows of their own. */
export function enqueuedIn(row: JsonObject): TypedEntry | undefined {
  const [said] = readPrompt(row, asBlocks(row.content), "unmarked");
  const isWords = said?.kind === "direction" && said.via === "prompt" && !/^\/[\w:-]+(?:\s|$)/.test(said.text);
  return isWords ? { ...said, via: "mid-turn" } : undefined;
}

/** What the user added when allowing a tool call: the blocks that follow its result. */
export function approvalNote(row: JsonObject, blocks: readonly JsonObject[]): Said[] {
  const extra = blocks.filter((block) => block.type !== "tool_result");
  if (extra.length === 0 || row.isMeta === true) return [];
  const decidedBy = asString(asObject(row.permissionDecision).source);
  if (decidedBy !== undefined && !decidedBy.startsWith("user")) return [];
  if (textsOf(extra).some(isInterruption)) return [{ kind: "interruption" }];
  const written = extra.filter((block) => block.type === "text" && block.text !== TOOL_LOADED);
  const text = wordsIn(written, "unmarked") && wordsIn(extra, "unmarked");
  return text ? [{ kind: "direction", text, via: "approval-note" }] : [];
}

/** The agent's summary of a compacted conversation, without the client's words around it. */
export function summaryIn(text: string): Said {
  const start = /^This session is being continued[^\n]*\n+/.exec(text)?.[0].length ?? 0;
  const end = text.search(
    /\n(?:If you need specific details from before compaction|(?:Please c|C)ontinue the conversation from where)/,
  );
  return { kind: "summary", text: text.slice(start, end < 0 ? undefined : end).trimEnd() };
}

function isPersons(authorship: Authorship): boolean {
  return authorship === "typed" || authorship === "person";
}

function authorshipOf(row: JsonObject): Authorship {
  const origin = asString(asObject(row.origin).kind);
  if (row.isMeta === true || row.isCompactSummary === true || row.isVisibleInTranscriptOnly === true) return "machine";
  if (origin !== undefined && origin !== "human") return "machine";
  if (TYPED_SOURCES.has(row.promptSource)) return "typed";
  if (origin === "human") return "person";
  const isInjected = row.promptSource === "system" || row.rowSource === "hook" || row.rowSource === "harness";
  return isInjected || row.sourceToolUseID !== undefined ? "machine" : "unmarked";
}

function readPrompt(row: JsonObject, blocks: readonly JsonObject[], authorship: Authorship): Said[] {
  const texts = textsOf(blocks);
  if (authorship !== "typed" && texts.some(isInterruption)) {
    const others = blocks.filter((block) => !isInterruption(asString(block.text) ?? ""));
    return [{ kind: "interruption" }, ...readPrompt(row, others, authorship)];
  }
  if (typeof row.planContent === "string") return handedOverPlan(row.planContent, texts.join("\n"));
  if (authorship === "machine") return [];

  const text = wordsIn(blocks, authorship);
  const wrapped = authorship === "typed" ? undefined : unwrap(text, row);
  if (wrapped) return wrapped;
  // Some versions store the typed line of a compaction beside the command's own row.
  if (/^\/compact(?:\s|$)/.test(text) && authorship === "unmarked") return [];
  if (isHandoffCommand(text)) return [{ kind: "command", text }];
  return text.trim() ? [{ kind: "direction", text, via: "prompt" }] : [];
}

/** The user's words in some blocks, with a marker for each image or document that they do not mention. */
function wordsIn(blocks: readonly JsonObject[], authorship: Authorship): string {
  const texts = textsOf(blocks).map((text, _, all) => ownPart(text, authorship, all.length === 1));
  const text = texts.filter(Boolean).map(unwrapPastes).join("\n");
  const images = blocks.filter((block) => block.type === "image").slice(text.split("[Image #").length - 1);
  const documents = blocks.filter((block) => block.type === "document");
  return [text, ...images.map(() => "[Image]"), ...documents.map(() => "[Document]")].filter(Boolean).join("\n");
}

/** Tags in typed text stay, though a block of pure context can stand beside it. */
function ownPart(text: string, authorship: Authorship, isOnlyBlock: boolean): string {
  const own = withoutClientText(text);
  if (authorship === "unmarked") return isMachineText(own) || isMachineText(text) ? "" : own;
  if (authorship === "typed") return own === "" && !isOnlyBlock ? "" : text;
  return own;
}

/** A slash command from the tags in which the client stores it. */
export function readCommand(text: string, row: JsonObject): Said | undefined {
  const firstTag = /^<command-(name|message)>/.exec(text.trimStart())?.[1];
  const [head = ""] = text.split("<command-args>", 1);
  const name = between(head, "command-name")?.trim();
  if (!firstTag || !name) return undefined;
  const ranLocally = row.type === "system" || row.rowSource === "local" || BUILT_IN_COMMANDS.has(name.replace("/", ""));
  const origin = firstTag === "name" && ranLocally ? "built-in" : "custom";
  return slashCommand(name, between(text, "command-args") ?? "", origin);
}

/** Undefined when the text is in none of the client's wrappers. */
function unwrap(text: string, row: JsonObject): Said[] | undefined {
  const command = readCommand(text, row);
  if (command) return [command];
  if (text.startsWith("<command-message>")) return [];
  const shell = text.startsWith("<bash-input>") ? between(text, "bash-input") : undefined;
  if (shell !== undefined) return [{ kind: "shell", text: shell }];
  const memory = text.startsWith("<user-memory-input>") ? between(text, "user-memory-input") : undefined;
  if (memory !== undefined) return [{ kind: "direction", text: memory, via: "prompt" }];
  const [plan = "", pointer] = text.split("\n\nIf you need specific details from before exiting plan mode", 2);
  const isHandover = text.startsWith(PLAN_HANDOVER) && pointer !== undefined;
  return isHandover ? handedOverPlan(plan.slice(PLAN_HANDOVER.length).trimStart(), text) : undefined;
}

/** Approving a plan and clearing the context starts a session with a prompt that the client wrote. */
function handedOverPlan(plan: string, prompt: string): Said[] {
  const approved: Said = { kind: "plan", text: plan, verdict: "approved", handedOver: true };
  const note = prompt.lastIndexOf(PLAN_HANDOVER_NOTE);
  if (note < 0) return [approved];
  return [approved, { kind: "direction", text: prompt.slice(note + PLAN_HANDOVER_NOTE.length), via: "approval-note" }];
}

function unwrapPastes(text: string): string {
  if (!text.includes("<pasted_content ")) return text;
  const closed = new Set([...text.matchAll(PASTE_TAG)].map(([, , id]) => id));
  let open: string | undefined;
  return text.replace(PASTE_TAG, (tag, opens: string | undefined, closes: string | undefined) => {
    const isWrapper = open === undefined ? opens !== undefined && closed.has(opens) : closes === open;
    if (isWrapper) open = opens;
    return isWrapper ? "" : tag;
  });
}

import { cleanText } from "../../secrets/clean-text";
import type { Recorder } from "../recording/recorder";
import type { RecordedEntry, Stamp } from "../recording/recording";
import { findRecurring, type Message } from "./recurring-text";
import { isHandoffCommand, slashCommand } from "./slash-commands";
import type { TypedEntry } from "./typed-text";

/** A custom prompt, command or skill whose text is known. */
export interface Template {
  readonly name: string;
  /** What the user typed after the command, if the message is this template filled in. */
  typedIn(message: string): string | undefined;
}

/** Logs the text that a client marks as the expansion of a command, at its first use. */
export function recordTemplate(recorder: Recorder, at: Stamp, command: string, body: string): void {
  const key = `template ${cleanText(command)}`;
  if (body.trim() && !isHandoffCommand(command) && !recorder.recorded(key))
    recorder.entry({ ...at, key }, { kind: "template", text: body });
}

interface Prompt extends Message {
  readonly entry: RecordedEntry;
  takenBack: boolean;
}

interface Use {
  readonly template: object;
  readonly said: TypedEntry;
  readonly isLogged: boolean;
}

/**
 * Turns each prompt that is an expanded template with no mark into its command and what was typed. The first use of
 * each is followed by the whole text, as an entry that is not the user's.
 */
export function foldTemplates(
  entries: readonly RecordedEntry[],
  templates: readonly Template[],
): readonly RecordedEntry[] {
  const prompts = promptsIn(entries);
  const uses = new Map<RecordedEntry, Use>();
  for (const { entry, text } of prompts) {
    const use = useOfKnown(text, templates);
    if (use) uses.set(entry, use);
  }
  for (const [{ entry, text }, { template, typed }] of findRecurring(prompts.filter(({ entry }) => !uses.has(entry)))) {
    // Its name is unknown, so with nothing typed only its first line tells which it was.
    const said: TypedEntry = typed
      ? { kind: "direction", text: typed, via: "command" }
      : { kind: "command", text: text.trim().split("\n", 1).join("") };
    uses.set(entry, { template, said, isLogged: true });
  }
  if (uses.size === 0) return entries;

  const logged = new Set<object>();
  return entries.flatMap((entry): RecordedEntry[] => {
    const use = uses.get(entry);
    if (!use || entry.content.kind !== "direction") return [entry];
    const folded = { ...entry, content: use.said };
    if (!use.isLogged || logged.has(use.template)) return [folded];
    logged.add(use.template);
    return [
      folded,
      { ...entry, key: `${entry.key} template`, content: { kind: "template", text: entry.content.text } },
    ];
  });
}

function promptsIn(entries: readonly RecordedEntry[]): Prompt[] {
  const prompts: Prompt[] = [];
  for (const entry of entries) {
    const { content, retracted = false } = entry;
    const last = prompts.at(-1);
    if (content.kind === "interruption" && last) last.takenBack = true;
    if (content.kind === "direction" && (content.via === "prompt" || content.via === "mid-turn"))
      prompts.push({ entry, text: content.text, takenBack: retracted });
  }
  return prompts;
}

/** Of templates that begin alike, the one that explains most of the text. */
function useOfKnown(text: string, templates: readonly Template[]): Use | undefined {
  let best: { template: Template; typed: string } | undefined;
  for (const template of templates) {
    const typed = template.typedIn(text);
    if (typed !== undefined && typed.length < (best?.typed.length ?? Infinity)) best = { template, typed };
  }
  if (!best) return undefined;
  const said = slashCommand(cleanText(best.template.name), best.typed, "custom");
  return { template: best.template, said, isLogged: !isHandoffCommand(said.text) };
}

import { createHash } from "node:crypto";
import type { EntryContent } from "../session";
import { handoffArguments } from "./slash-commands";

/** How Handoff's own Stop hook begins its reason. Gemini CLI stores that exactly as it stores a prompt. */
export const GATE_REMINDER = "Handoff: the handoff that you wrote does not pass the gate";

export type TypedEntry = Extract<EntryContent, { kind: "direction" | "command" }>;

/** A message as the user sent it. Calling Handoff's own skill, as `/handoff` or as `$handoff`, directs nothing. */
export function typedText(text: string, via: "prompt" | "mid-turn" = "prompt"): TypedEntry {
  return handoffArguments(text) === undefined ? { kind: "direction", text, via } : { kind: "command", text };
}

/** Adds a marker for each attached image, unless the client has put its own in the text. */
export function withImages(text: string, images: number): string {
  if (images === 0 || text.includes("[Image")) return text;
  return [text, ...Array<string>(images).fill("[Image]")].filter(Boolean).join(" ");
}

/** Tells texts apart without keeping them, so it may stand in a key or a saved state. */
export function fingerprint(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

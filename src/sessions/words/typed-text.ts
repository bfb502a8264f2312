import { createHash } from "node:crypto";
import type { EntryContent } from "../session";
import { handoffArguments } from "./slash-commands";

/** How Handoff's own Stop hook begins its reason. Gemini CLI stores that exactly as it stores a prompt. */
export const GATE_REMINDER = "Handoff: the handoff that you wrote does not pass the gate";

const SKILL_OPENING =
  /^\s*(?:Base directory for this skill.*\n\n?)?(?:---\n[^#]*)?# Handoff\n\nA handoff has two halves/;
const SKILL_SEAL = /<!-- Written by Handoff [^>]{1,200}>([^]*)/;
const OPENING_LINE = /^Read the handoff briefing in .{1,1000}\.briefing\.md and follow it\.\s*$/;

/** All that a launched agent is sent. It reads the rest from the file, so no text of a handoff is ever an argument. */
export function openingLine(briefingPath: string): string {
  return `Read the handoff briefing in ${briefingPath} and follow it.`;
}

export type TypedEntry = Extract<EntryContent, { kind: "direction" | "command" }>;

/** A message as the user sent it. Calling Handoff's own skill, in any form, directs nothing, and nor does its opening line. */
export function typedText(text: string, via: "prompt" | "mid-turn" = "prompt"): TypedEntry {
  const afterSkill = afterOwnSkill(text);
  if (afterSkill !== undefined) return { kind: "command", text: `/handoff ${afterSkill}`.trim() };
  if (OPENING_LINE.test(text)) return { kind: "command", text };
  return handoffArguments(text) === undefined ? { kind: "direction", text, via } : { kind: "command", text };
}

/** What follows Handoff's skill in a message that starts with it. Some clients store `/handoff` only in that form. */
function afterOwnSkill(text: string): string | undefined {
  if (!SKILL_OPENING.test(text.slice(0, 2000))) return undefined;
  const rest = SKILL_SEAL.exec(text)?.[1] ?? "";
  return rest.replace(/^(?:Base directory for this skill|Relative paths in this skill).*/gm, "").trim();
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

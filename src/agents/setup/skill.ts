import { createHash } from "node:crypto";
import type { Part } from "./part";
import template from "./skill.md";

export interface SkillOptions {
  /** How the agent's shell runs Handoff. */
  readonly call: string;
  /** What the agent may use without asking while the skill runs, where it supports that. */
  readonly allowedTools?: readonly string[];
}

/** The last line vouches for the rest, so that an edited skill counts as the user's own. */
function sealed(body: string): string {
  const hash = createHash("sha256").update(body).digest("hex").slice(0, 12);
  return `${body}<!-- Written by Handoff (${hash}). Once edited, it is yours and is no longer updated. -->\n`;
}

export function skillText({ call, allowedTools }: SkillOptions): string {
  const allowed = allowedTools ? `allowed-tools: ${JSON.stringify(allowedTools)}\n` : "";
  const text = template.replace("\n---\n", () => `\n${allowed}---\n`).replaceAll("HANDOFF_COMMAND", () => call);
  return sealed(`${text}\n`);
}

export function skillPart(path: string, options: SkillOptions): Part {
  return {
    kind: "skill",
    path,
    state(text) {
      if (text === undefined) return "absent";
      if (text === skillText(options)) return "installed";
      return isOurs(text) ? "outdated" : "foreign";
    },
    add: () => skillText(options),
    remove: (_, original) => (original === undefined || isOurs(original) ? undefined : original),
  };
}

function isOurs(text: string): boolean {
  return text === sealed(text.slice(0, text.lastIndexOf("<!--")));
}

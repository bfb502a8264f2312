import { env, MarkdownString } from "vscode";
import type { Language } from "../../../handoff/handoff";
import { QUOTE_LABELS } from "../../../handoff/prd/vocabulary";
import type { LogItem } from "../../../log/item";
import { shorten } from "../../../platform/text";
import { redact } from "../../../secrets/redact";

const LONGEST_PART = 1500;

/** An item for a hover or a suggestion. Its words are shown as text: no link, image or markup in them is live. */
export function itemMarkdown({ id, label, ts, parts }: LogItem): MarkdownString {
  const language: Language = env.language.startsWith("pt") ? "pt" : env.language.startsWith("zh") ? "zh" : "en";
  const time = new Date(ts);
  const when = Number.isNaN(time.getTime())
    ? []
    : [time.toLocaleString(env.language, { dateStyle: "medium", timeStyle: "short" })];
  const blocks = parts.map(({ role, text }) => {
    const words = asText(shorten(redact(text.slice(0, 2 * LONGEST_PART)), LONGEST_PART));
    return role === "text" ? words : `**${QUOTE_LABELS[language][role]}:** ${words}`;
  });
  return new MarkdownString([[`**${id}**`, asText(label), ...when].join(" · "), ...blocks].join("\n\n"));
}

/** Unlike `appendText`, this keeps ordinary spaces, so that long lines wrap. */
function asText(text: string): string {
  return text
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, "\\$&")
    .replace(/^[ \t]+/gm, (indent) => "&nbsp;".repeat(indent.length))
    .replace(/\r\n?|\n/g, "  \n");
}

import { inlineText } from "../../handoff/prd/inline-text";
import { lineBreakOf, shorten } from "../../platform/text";

const TITLE = "# Sessions\n\n";
const LONGEST_SENTENCE = 160;

export interface IndexEntry {
  readonly date: string;
  /** As `sessionName` spells it. */
  readonly session: string;
  readonly module: string | null;
  readonly sentence: string;
}

/** `INDEX.md` with the session's line replaced, or added at the end. Every other line stays as it is. */
export function updateIndex(index: string, { date, session, module, sentence }: IndexEntry): string {
  const link = `LOG-${session}.md`;
  const words = inlineText(shorten(sentence, LONGEST_SENTENCE)).replaceAll("](", "]\\(");
  const line = `- ${[date, `\`${session}\``, inlineText(module ?? "") || "—", `[LOG](${link})`, words || "—"].join(" · ")}`;
  const lines = (index.trim() ? index : TITLE).replace(/\r?\n$/, "").split(/\r?\n/);
  const own = lines.findIndex((candidate) => /LOG-[\w-]{1,100}\.md/.exec(candidate)?.[0] === link);
  return [...(own < 0 ? [...lines, line] : lines.with(own, line)), ""].join(lineBreakOf(index));
}

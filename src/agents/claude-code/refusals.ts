import { asObject, asString, type JsonObject } from "../../platform/fields";
import { withoutClientText } from "../../sessions/words/client-text";
import { resultText } from "./content";

const REFUSAL_OPENINGS = [
  "The user doesn't want to proceed",
  "The user rejected",
  "The tool use was rejected",
  "Tool use was rejected",
  "Permission for this tool use was denied. The tool use was rejected",
  "The agent proposed a plan that was rejected by the user",
  "User chose to stay in plan mode",
  "User rejected tool use",
];
/** What calls get that were blocked, or dropped because of another call or an interruption. */
const NOT_RUN =
  /^(?:<tool_use_error>|Permission to use |PreToolUse:|\[Request interrupted|\[Tool call skipped|The user doesn't want to take this action)/;
const BEFORE_WORDS = /[Tt]he user (?:said:(?: ?\r?\n| )|provided the following reason for the rejection: {0,2})/;
/** The client's own sentences end within this, so later matches are in a quoted plan. */
const OPENING_LENGTH = 400;
const CLIENT_NOTE = "\n\nNote: The user's next message may contain a correction or preference";

/** Why a tool call failed: the user said no, something else kept it from its end, or it ran and failed. */
export type CallFailure =
  { readonly kind: "rejected"; readonly words?: string } | { readonly kind: "not-run" } | { readonly kind: "failed" };

export function failureOf(row: JsonObject, result: JsonObject): CallFailure {
  const feedback = asString(row.userFeedback);
  if (feedback?.trim()) return { kind: "rejected", words: feedback };
  const text = resultText(result);
  // Stopping a running tool is worded as a rejection too.
  if (row.toolCallEnded === "stopped_during_run" || NOT_RUN.test(text)) return { kind: "not-run" };

  const decidedBy = asString(asObject(row.permissionDecision).source);
  const byRule = decidedBy !== undefined && !decidedBy.startsWith("user");
  if (isRefusal(text)) {
    const words = wordsInRefusal(text);
    return byRule && words === undefined && row.toolDenialKind !== "user-rejected"
      ? { kind: "not-run" }
      : { kind: "rejected", words };
  }
  // Through the SDK, the result is the user's message and nothing else.
  if (decidedBy === "user_reject" || (row.holdsPersonsWords === true && row.toolDenialKind !== undefined && !byRule))
    return { kind: "rejected", words: text.trim() ? text : undefined };
  return { kind: row.toolDenialKind === undefined ? "failed" : "not-run" };
}

/** The instruction within the client's message about a rejection. */
export function wordsInRefusal(text: string): string | undefined {
  const lead = isRefusal(text) ? BEFORE_WORDS.exec(text.slice(0, OPENING_LENGTH)) : null;
  if (!lead) return undefined;
  const [said = ""] = withoutClientText(text.slice(lead.index + lead[0].length)).split(CLIENT_NOTE, 1);
  return said.trim() ? said : undefined;
}

function isRefusal(text: string): boolean {
  return REFUSAL_OPENINGS.some((opening) => text.startsWith(opening));
}

import { asArray, asNumber, asObject, asObjects, asString, asTime, type JsonObject } from "../../platform/fields";
import { type Answer, answersInResult } from "./answers";
import { type ResponsePart, partOf } from "./parts";
import { pathOfUri } from "../../sessions/editor-files";

/** What is kept of a request and its response. */
export interface ChatRequest {
  readonly id: string;
  readonly parts: ResponsePart[];
  ts?: string;
  text?: string;
  images?: number;
  /** The text was sent by a button in the previous response. */
  fromButton?: boolean;
  /** The text was sent by the workbench, as when a terminal finishes. */
  fromSystem?: boolean;
  /** The user undid it, and it goes with the next message. */
  undone?: boolean;
  cancelled?: boolean;
  /** Files whose edits the user discarded before sending it. */
  discarded?: string[];
  /** The answers that the model got, in the order of their questions. */
  answers?: Answer[];
  /** The workbench answered the questions itself. */
  autopilot?: boolean;
  tokens?: number;
  compacted?: boolean;
  /** What the agent wrote of the conversation when it was compacted. */
  summary?: string;
}

/** Values of the workbench's `ResponseModelState` and `ChatRequestEditedFileEventKind`. */
const CANCELLED = 2;
const EDIT_UNDONE = 2;

export function requestOf(stored: JsonObject, index: number): ChatRequest {
  const request = { id: asString(stored.requestId) ?? `request-${index}`, parts: [] };
  for (const field of Object.keys(stored)) Object.assign(request, fieldsFor(field, stored[field]));
  return request;
}

/** What a stored field means. A value of undefined stands for its deletion. */
export function fieldsFor(field: unknown, value: unknown): Partial<ChatRequest> {
  const object = asObject(value);
  switch (field) {
    case "timestamp":
      return { ts: asTime(value) };
    case "message":
      return { text: asString(value) ?? asString(object.text) };
    case "variableData":
      return { images: asObjects(object.variables).filter(({ kind }) => kind === "image").length };
    case "confirmation":
      return { fromButton: Boolean(value) };
    case "isSystemInitiated":
      return { fromSystem: value === true };
    case "shouldBeRemovedOnSend":
      return { undone: Boolean(value) && object.afterUndoStop === undefined };
    case "isHidden":
      return value === true ? { undone: true } : {};
    case "modelState":
      return { cancelled: object.value === CANCELLED };
    case "isCanceled":
      return value === true ? { cancelled: true } : {};
    case "editedFileEvents":
      return { discarded: discardedIn(value) };
    case "response":
      return { parts: (typeof value === "string" ? [value] : asArray(value)).map(partOf) };
    case "modeInfo":
      return { autopilot: object.permissionLevel === "autopilot" };
    case "result": {
      const metadata = asObject(object.metadata);
      return {
        ...usageIn(object),
        compacted: isCompacted(metadata),
        summary: summaryIn(metadata),
        answers: answersInResult(metadata),
      };
    }
    case "promptTokens":
      return typeof value === "number" ? { tokens: value } : {};
    default:
      return {};
  }
}

export function discardedIn(events: unknown): string[] {
  return asObjects(events).flatMap(({ eventKind, uri }) => (eventKind === EDIT_UNDONE && pathOfUri(uri)) || []);
}

/** The workbench stores no token counts of its own. Copilot Chat puts them in its result. */
function usageIn({ usage, metadata }: JsonObject): { tokens?: number } {
  const { promptTokens, completionTokens, outputTokens } = asObject(usage ?? metadata);
  const reply = asNumber(completionTokens ?? outputTokens) ?? 0;
  return typeof promptTokens === "number" ? { tokens: promptTokens + reply } : {};
}

function isCompacted({ summary, summaries }: JsonObject): boolean {
  return Boolean(summary) || asArray(summaries).length > 0;
}

function summaryIn({ summary, summaries }: JsonObject): string | undefined {
  return asString(summary) ?? asString(asObject(asArray(summaries).at(-1) ?? summary).text);
}

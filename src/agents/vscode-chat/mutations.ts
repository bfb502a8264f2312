import { asArray, asNumber, asObject, asObjects, asString, type JsonObject } from "../../platform/fields";
import { partOf } from "./parts";
import { type ChatRequest, discardedIn, fieldsFor, requestOf } from "./request";

export interface ChatState {
  title?: string;
  window?: number;
  readonly requests: ChatRequest[];
  /** Requests that were cut from the list, by editing an earlier one or restoring a checkpoint. */
  removed: ChatRequest[];
}

const WHOLE = 0;
const SET = 1;
const SPLICE = 2;
const DELETE = 3;

/** The older layout, and an exported chat: the whole state as one document. */
export function isDocument(record: JsonObject): boolean {
  return Array.isArray(record.requests) && ("responderUsername" in record || "sessionId" in record);
}

/** The whole state, where a record holds it. */
export function documentIn(record: JsonObject): JsonObject | undefined {
  const document = record.kind === WHOLE ? asObject(record.v) : record;
  return isDocument(document) ? document : undefined;
}

/** A log that lost its first line still holds whole requests. */
export function addsRequests(record: JsonObject): boolean {
  return record.kind === SPLICE && asArray(record.k).join() === "requests";
}

/**
 * Applies one entry of the log to what is kept of the chat. Paths are matched against the few that matter and never
 * followed, so `__proto__` in one does nothing. `pendingRequests` have not been sent, and are left out.
 */
export function applyMutation(state: ChatState, record: JsonObject): void {
  const document = documentIn(record);
  if (document) {
    for (const field of ["customTitle", "inputState", "requests"]) setField(state, [field], document[field]);
    return;
  }
  const path = asArray(record.k);
  if (record.kind === SET) setField(state, path, record.v);
  else if (record.kind === DELETE) setField(state, path, undefined);
  else if (record.kind === SPLICE) splice(state, path, asNumber(record.i), asArray(record.v));
}

function setField(state: ChatState, [name, ...rest]: readonly unknown[], value: unknown): void {
  if (name === "customTitle") {
    state.title = asString(value);
  } else if (name === "inputState") {
    const model = rest.length === 0 ? asObject(value).selectedModel : rest[0] === "selectedModel" && value;
    state.window = asNumber(asObject(asObject(model).metadata).maxInputTokens) ?? state.window;
  } else if (name === "requests") {
    if (rest.length === 0) replaceRequests(state, 0, value);
    else setInRequest(state, rest, value);
  }
}

function setInRequest(
  { requests }: ChatState,
  [index, field, member, ...rest]: readonly unknown[],
  value: unknown,
): void {
  if (typeof index !== "number" || rest.length > 0) return;
  const request = requests[index];
  if (!request) return;
  if (field === undefined) requests[index] = requestOf(asObject(value), index);
  else if (member === undefined) Object.assign(request, fieldsFor(field, value));
  else if (field === "message" && member === "text") request.text = asString(value);
  else if (field === "variableData") Object.assign(request, fieldsFor(field, { variables: value }));
  else if (field === "response" && typeof member === "number" && request.parts[member])
    request.parts[member] = partOf(value);
}

/** Cuts a list to `length`, if one is given, and appends to it. */
function splice(
  state: ChatState,
  path: readonly unknown[],
  length: number | undefined,
  added: readonly unknown[],
): void {
  const [name, index, field] = path;
  if (name !== "requests") return;
  const request = typeof index === "number" && path.length === 3 ? state.requests[index] : undefined;
  if (path.length === 1) {
    replaceRequests(state, length ?? state.requests.length, added);
  } else if (request && field === "response") {
    request.parts.splice(length ?? request.parts.length);
    for (const part of added) request.parts.push(partOf(part));
  } else if (request && field === "editedFileEvents") {
    request.discarded = [...(request.discarded ?? []), ...discardedIn(added)];
  }
}

function replaceRequests(state: ChatState, from: number, stored: unknown): void {
  const cut = state.requests.splice(from);
  for (const request of asObjects(stored)) state.requests.push(requestOf(request, state.requests.length));
  if (cut.length === 0 && state.removed.length === 0) return;
  const kept = new Set(state.requests.map(({ id }) => id));
  state.removed = [...state.removed, ...cut].filter(({ id }) => !kept.has(id));
}

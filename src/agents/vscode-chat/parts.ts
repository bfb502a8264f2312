import { win32 } from "node:path";
import { asNumber, asObject, asObjects, asString, type JsonObject } from "../../platform/fields";
import type { EntryContent, Task } from "../../sessions/session";
import { answerTo } from "./answers";
import { pathOfUri } from "../../sessions/editor-files";

type Decision = Extract<EntryContent, { kind: "answer" | "unanswered" | "rejection" }>;

/** What is kept of one part of a response. Every part has one, so that the log's indexes still apply. */
export type ResponsePart =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "edit"; readonly paths: readonly string[] }
  | { readonly kind: "decisions"; readonly decisions: readonly Decision[] }
  | { readonly kind: "todos"; readonly tasks: readonly Task[] }
  | { readonly kind: "command"; readonly command: string; readonly exitCode?: number; readonly output: string }
  | { readonly kind: "read"; readonly paths: readonly string[] }
  /** A tool call that has no result. */
  | { readonly kind: "open"; readonly tool: string; readonly target: string }
  /** A tool call or a pause for thought, which ends the message before it. */
  | { readonly kind: "break" }
  | { readonly kind: "other" };

/** Values of the workbench's `ToolConfirmKind`. */
const DENIED = 0;
const SKIPPED = 5;
/** Enough of a command's output for git's report at its start and a test summary at its end. */
const LINES_KEPT = 15;

export function partOf(value: unknown): ResponsePart {
  const part = typeof value === "string" ? { value } : asObject(value);
  switch (part.kind) {
    case undefined:
      return { kind: "text", text: asString(part.value) ?? "" };
    case "markdownContent":
    case "markdownVuln":
      return { kind: "text", text: asString(asObject(part.content).value) ?? "" };
    case "inlineReference":
      return { kind: "text", text: `\`${nameOf(part)}\`` };
    case "textEditGroup":
    case "notebookEditGroup":
      return editOf([part.uri]);
    case "workspaceEdit":
      return editOf(asObjects(part.edits).flatMap(({ oldResource, newResource }) => [oldResource, newResource]));
    case "questionCarousel":
      return { kind: "decisions", decisions: asObjects(part.questions).map((asked) => answerTo(asked, part.data)) };
    case "toolInvocationSerialized":
      return toolCallOf(part);
    default:
      return { kind: part.kind === "thinking" ? "break" : "other" };
  }
}

function editOf(uris: readonly unknown[]): ResponsePart {
  return { kind: "edit", paths: uris.flatMap((uri) => pathOfUri(uri) ?? []) };
}

/** A reference is to a file, a place in one, or a symbol. */
function nameOf({ name, inlineReference }: JsonObject): string {
  const target = asObject(inlineReference);
  return asString(name ?? target.name) ?? win32.basename(pathOfUri(target.uri ?? target) ?? "");
}

function toolCallOf(call: JsonObject): ResponsePart {
  const data = asObject(call.toolSpecificData);
  const { userEdited, original } = asObject(data.commandLine);
  const command = asString(userEdited ?? original ?? data.command);
  const confirmation = call.isConfirmed === false ? DENIED : asObject(call.isConfirmed).type;
  if (confirmation === DENIED || confirmation === SKIPPED) {
    const target =
      command ?? asString(call.invocationMessage) ?? asString(asObject(call.invocationMessage).value) ?? "";
    return { kind: "decisions", decisions: [{ kind: "rejection", tool: asString(call.toolId) ?? "", target }] };
  }
  if (data.kind === "todoList") return { kind: "todos", tasks: asObjects(data.todoList).map(taskOf) };

  const exitCode = asNumber(asObject(data.terminalCommandState).exitCode);
  const uris = Object.values(asObject(asObject(call.invocationMessage).uris));
  if (call.isComplete === false && exitCode === undefined)
    return { kind: "open", tool: asString(call.toolId) ?? "", target: command ?? "" };
  if (call.toolId === "copilot_readFile") return { kind: "read", paths: uris.flatMap((uri) => pathOfUri(uri) ?? []) };
  if (command === undefined || data.isBackground === true) return { kind: "break" };
  const lines = (asString(asObject(data.terminalCommandOutput).text) ?? "").split(/\r?\n/);
  lines.splice(LINES_KEPT, lines.length - 2 * LINES_KEPT);
  return { kind: "command", command, exitCode, output: lines.join("\n") };
}

function taskOf({ id, title, status, description }: JsonObject, index: number): Task {
  return {
    id: asString(id) ?? String(asNumber(id) ?? index + 1),
    subject: asString(title) ?? "",
    ...(typeof description === "string" && description && { description }),
    status: status === "completed" ? status : status === "in-progress" ? "in_progress" : "pending",
  };
}

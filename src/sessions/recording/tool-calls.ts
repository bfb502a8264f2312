// What the readers of agents with plainly named tools have in common.
import { asArray, asObjects, asString, type JsonObject } from "../../platform/fields";
import type { Task, TaskStatus } from "../session";
import { patchPaths } from "../work/patch-paths";
import type { Recorder } from "./recorder";
import type { Stamp } from "./recording";

export type ToolRole = "edit" | "patch" | "read" | "shell" | "todos";

/** What each of an agent's tools does, by its name. */
export type ToolRoles = Readonly<Record<string, ToolRole>>;

export interface FinishedCall {
  readonly tool: string;
  readonly input: JsonObject;
  /** Undefined where the transcript does not say. An edit then counts as made, and a check as unknown. */
  readonly succeeded: boolean | undefined;
  readonly output: () => string;
}

const PATH_FIELDS = ["path", "file_path", "filePath", "targetFile", "target_file", "relativeWorkspacePath"];
const FOLDER_FIELDS = ["cwd", "workdir", "directory", "working_directory"];
const KEPT_FIELDS = [
  ...PATH_FIELDS,
  ...FOLDER_FIELDS,
  "command",
  "is_background",
  "title",
  "todos",
  "question",
  "questions",
  "plan",
];
const TODO_STATUSES = new Map<unknown, TaskStatus>([
  ["in_progress", "in_progress"],
  ["completed", "completed"],
  ["cancelled", "deleted"],
]);

const firstString = (input: JsonObject, fields: readonly string[]): string | undefined =>
  fields.map((field) => asString(input[field])).find(Boolean);

/** The command or the file that a call is about. */
export function targetOf(input: JsonObject): string {
  const commands = asArray(input.commands).flatMap((command) => asString(command) ?? []);
  return asString(input.command) ?? firstString(input, PATH_FIELDS) ?? commands.join("; ");
}

interface KeptCall {
  readonly tool: string;
  readonly input: JsonObject;
  readonly ts?: string;
}

export type SavedCalls = readonly (readonly [string, KeptCall])[];

/** The calls of the last reply that have no result yet, by id. */
export class OpenCalls {
  readonly #calls: Map<string, KeptCall>;

  constructor(saved?: SavedCalls) {
    this.#calls = new Map(saved);
  }

  /** Keeps a copy of the input, as its record is on loan, without the contents of files. */
  open(id: string, { tool, input, ts }: KeptCall): void {
    const kept = Object.fromEntries(Object.entries(input).filter(([field]) => KEPT_FIELDS.includes(field)));
    this.#calls.set(id, { tool, input: JSON.parse(JSON.stringify(kept)) as JsonObject, ts });
  }

  close(id: string): KeptCall | undefined {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    return call;
  }

  clear(): void {
    this.#calls.clear();
  }

  save(): SavedCalls {
    return [...this.#calls];
  }

  recordUnfinished(recorder: Recorder): void {
    for (const { tool, input, ts } of this.#calls.values()) recorder.unfinished({ tool, target: targetOf(input), ts });
  }
}

export function tasksOf(todos: unknown): Task[] {
  return asObjects(todos).map(({ id, content, status }, index) => ({
    id: asString(id) ?? String(index + 1),
    subject: asString(content) ?? "",
    status: TODO_STATUSES.get(status) ?? "pending",
  }));
}

export function recordCall(recorder: Recorder, at: Stamp, roles: ToolRoles, call: FinishedCall): void {
  const { tool, input, succeeded, output } = call;
  const role = Object.hasOwn(roles, tool) ? roles[tool] : undefined;
  const path = firstString(input, PATH_FIELDS);
  recorder.activity();
  if (role === "shell") {
    const [command = "", cwd] = [asString(input.command), firstString(input, FOLDER_FIELDS)];
    if (input.is_background !== true) recorder.shellCall(at, { command, cwd, succeeded, output });
  } else if (succeeded === false) return;
  else if (role === "edit" && path) recorder.edit(at, path);
  else if (role === "read" && path) recorder.read(at, path);
  else if (role === "patch")
    for (const patched of patchPaths(firstString(input, ["patchText", "patch", "input"]) ?? ""))
      recorder.edit(at, patched);
  else if (role === "todos" && input.merge === true)
    recorder.taskChanges(
      at,
      tasksOf(input.todos).map(({ subject, ...task }) => (subject ? { ...task, subject } : task)),
    );
  else if (role === "todos") recorder.taskList(at, tasksOf(input.todos));
  else recorder.toolResult(at, tool, asString(input.title) ?? "", output);
}

/** One entry for each question: its answers, or that it got none. */
export function recordAnswers(
  recorder: Recorder,
  at: Stamp,
  questions: readonly { readonly question: unknown; readonly answers: readonly unknown[] }[],
): void {
  for (const [index, asked] of questions.entries()) {
    const question = asString(asked.question) ?? "";
    const answers = asked.answers.flatMap((answer) => asString(answer) || []);
    recorder.entry(
      { ...at, key: `${at.key}/${index}` },
      answers.length > 0 ? { kind: "answer", question, answers } : { kind: "unanswered", question },
    );
  }
}

/** The texts in a message's content, which is a string or a list of blocks. */
export function textsIn(content: unknown): string[] {
  if (typeof content === "string") return [content];
  return asObjects(content).flatMap(
    ({ type = "text", text, thought }) => (type === "text" && !thought && asString(text)) || [],
  );
}

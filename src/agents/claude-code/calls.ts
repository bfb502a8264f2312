import { asNumber, asObject, asObjects, asString, type JsonObject } from "../../platform/fields";
import type { TaskChange } from "../../sessions/recording/recording";
import type { Task, TaskStatus } from "../../sessions/session";
import { questionsIn } from "./questions";

const STATUSES: readonly TaskStatus[] = ["pending", "in_progress", "completed", "deleted"];
const TARGET_FIELDS = [
  "file_path",
  "notebook_path",
  "command",
  "url",
  "path",
  "pattern",
  "query",
  "description",
  "skill",
];

/** What is kept of a tool call until its result comes. */
export interface ClaudeCall {
  readonly tool: string;
  /** The path, command or plan that it is about. */
  readonly target: string;
  /** When it was made, and the folder that the shell was in then. */
  readonly ts?: string;
  readonly cwd?: string;
  /** Of the issue or the like that it creates. */
  readonly title?: string;
  readonly inBackground?: boolean;
  readonly questions?: readonly string[];
  readonly todos?: readonly Task[];
  readonly task?: TaskChange;
}

export function readCall(block: JsonObject): ClaudeCall {
  const tool = asString(block.name) ?? "";
  const input = asObject(block.input);
  switch (tool) {
    case "ExitPlanMode":
    case "exit_plan_mode":
      return { tool: "ExitPlanMode", target: asString(input.plan) ?? "" };
    case "AskUserQuestion": {
      const questions = questionsIn(input);
      return { tool, target: questions.join("\n"), questions };
    }
    case "TodoWrite":
      return { tool, target: "", todos: asObjects(input.todos).map(readTodo) };
    case "TaskCreate":
    case "TaskUpdate": {
      const task = {
        id: asId(input.taskId) ?? "",
        subject: asString(input.subject),
        status: asStatus(input.status),
        description: asString(input.description),
      };
      return { tool, target: task.subject ?? "", task };
    }
    default: {
      const field = TARGET_FIELDS.find((name) => typeof input[name] === "string");
      const target = (field && asString(input[field])) ?? "";
      return {
        tool,
        target,
        title: asString(input.title ?? input.summary),
        inBackground: input.run_in_background === true,
      };
    }
  }
}

export function asId(value: unknown): string | undefined {
  return asString(value) ?? asNumber(value)?.toString();
}

function asStatus(value: unknown): TaskStatus | undefined {
  return STATUSES.find((status) => status === value);
}

function readTodo(todo: JsonObject, index: number): Task {
  return {
    id: asId(todo.id) ?? String(index + 1),
    subject: asString(todo.content) ?? "",
    status: asStatus(todo.status) ?? "pending",
  };
}

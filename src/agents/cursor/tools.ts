import { asObjects, asString, type JsonObject } from "../../platform/fields";
import type { ToolRoles } from "../../sessions/recording/tool-calls";

export const NAME = "Cursor";

/** As transcripts name them, and then as the editor's database does. */
export const TOOLS: ToolRoles = {
  Shell: "shell",
  Write: "edit",
  StrReplace: "edit",
  Delete: "edit",
  ApplyPatch: "patch",
  Read: "read",
  TodoWrite: "todos",
  run_terminal_cmd: "shell",
  run_terminal_command_v2: "shell",
  edit_file: "edit",
  edit_file_v2: "edit",
  search_replace: "edit",
  write: "edit",
  delete_file: "edit",
  read_file: "read",
  read_file_v2: "read",
};

/** The questions of a call that asks the user. They are logged as the agent's words, since no answer is stored. */
export function questionsIn({ questions }: JsonObject): string {
  return asObjects(questions)
    .flatMap(({ prompt }) => asString(prompt) ?? [])
    .join("\n");
}

import { resolve } from "node:path";
import type { Launcher } from "../../agents/setup/launcher";
import type { Part } from "../../agents/setup/part";
import type { AgentReader, Machine } from "../../sessions/jsonl/reader";
import type { AgentId } from "../../sessions/session";

export type ClientId = Exclude<AgentId, "vscode-chat">;

/** An agent that Handoff can be set up in. */
export interface Client {
  readonly id: ClientId;
  folder(machine: Machine): string;
  parts(machine: Machine, launcher: Launcher): Part[];
  /** A custom command, from the agent's folder, that answers to /handoff too. */
  readonly rivalCommand?: string;
}

/** An agent keeps its settings in the first of the folders where its reader looks. */
export function folderOf(reader: AgentReader): Client["folder"] {
  return (machine) => resolve(reader.configFolders(machine)[0] ?? machine.home);
}

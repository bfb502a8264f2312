import type { Environment } from "../platform/environment";
import type { Files } from "../platform/files";
import type { Machine, SessionKeeper } from "../sessions/source";
import type { Dialect } from "./dialect";
import type { Launcher } from "./setup/launcher";
import type { Part } from "./setup/part";

/** Stands for a part that an agent lacks, or that Handoff does not use yet. No part may simply be left out. */
export const NOT_SUPPORTED = null;
type NotSupported = typeof NOT_SUPPORTED;

/** All that Handoff knows about one agent. Each folder here exports one, and `AGENTS` lists it. */
export interface Agent extends SessionKeeper {
  readonly hooks: Dialect | NotSupported;
  readonly setup: Setup | NotSupported;
  readonly terminal: TerminalLaunch | NotSupported;
  readonly panel: Panel | NotSupported;
  readonly headless: Headless | NotSupported;
  readonly caller: CallerSigns | NotSupported;
  readonly commands: ContextCommands;
  /** Its status line script may leave the context's percentage in a file in the temp folder: that file's name. */
  readonly contextReport: string | NotSupported;
}

/** What `handoff install` adds to the agent's settings. */
export interface Setup {
  /** Where the agent keeps its settings. */
  folder(machine: Machine): string;
  parts(machine: Machine, launcher: Launcher): Part[];
  /** The path, from that folder, of a custom command that would answer to /handoff too. */
  readonly rivalCommand?: string;
  /** What the user should know once it is set up. */
  note?(): string;
}

/** Starts an interactive session as `program ...flags PROMPT`. */
export interface TerminalLaunch {
  readonly program: string;
  readonly flags: readonly string[];
}

/** Asks the agent's model one question, given on standard input, with tools off. It runs in an empty folder. */
export interface Headless {
  readonly program: string;
  readonly args: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
  /** Files to put in that folder, by name. */
  readonly files?: Readonly<Record<string, string>>;
  /** The model's answer in what the program printed, where that is not all of it. */
  answerIn?(output: string): string | undefined;
}

/** Starts a session in a view of the editor. */
export interface Panel {
  /** Stored as the user's last choice, so it never changes. */
  readonly id: string;
  label(): string;
  isInstalled(editor: PanelHost): boolean | Promise<boolean>;
  /** False when the agent turned out not to be there, or did not take the prompt. */
  start(editor: PanelHost, prompt: string, briefingPath: string): Promise<boolean>;
}

/** What a panel may ask of the editor. */
export interface PanelHost {
  readonly uriScheme: string;
  hasExtension(id: string): boolean;
  activateExtension(id: string): Promise<void>;
  hasChatParticipant(): boolean;
  hasCommands(...ids: string[]): Promise<boolean>;
  runCommand(id: string, ...args: unknown[]): Promise<void>;
  /** A file as an argument of a command. */
  fileUri(path: string): unknown;
  /** Opens one of the editor's own links, with the text as its only parameter. */
  openLink(authority: string, path: string, parameter: string, text: string): Promise<boolean>;
  copy(text: string): Promise<void>;
  inform(message: string): void;
}

/** How a command or the MCP server can tell that this agent is calling it, and from which session. */
export interface CallerSigns {
  /** The variables that hold the session's id in the shells that the agent starts. */
  readonly shellVariables: readonly string[];
  /** The variable that holds, in an MCP server, the id of the session that the server was started for. */
  readonly serverVariable?: string;
  /** A variable that is set in all that the agent starts, for an agent that does not always name the session. */
  readonly markerVariable?: string;
  /** The key of the session's id in the `_meta` of an MCP request. */
  readonly requestKey?: string;
  /** Matches the name that its MCP client gives for itself. */
  readonly clientName: RegExp;
  /** The longest MCP reply that it passes on to the model, where that is less than other agents do. */
  readonly mostReplyBytes?: number;
  /** The agent's running processes, for an agent that lists them. */
  processes?(ports: ProcessPorts): Promise<AgentProcess[]>;
}

export interface ProcessPorts {
  readonly files: Files;
  readonly environment: Environment;
}

export interface AgentProcess {
  readonly pid: number;
  /** The session that it is in now. The environment of its children still names the one that it started in. */
  readonly sessionId: string;
}

/** What the user types in the agent to make room in its context. */
export interface ContextCommands {
  readonly clear: string;
  readonly compact: string;
  /** Whether words after the compact command tell the summary what to keep. */
  readonly compactTakesIntent: boolean;
}

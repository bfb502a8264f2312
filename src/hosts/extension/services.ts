import type * as vscode from "vscode";
import type { LightPorts } from "../machine/light-ports";
import type { Background } from "./background/background";
import type { GateStates } from "./diagnostics/gate-states";
import type { Pages } from "./pages";
import type { WorkspaceIndex } from "./workspace/workspace-index";

/** What every feature is given. Features register before the index has been filled. */
export interface Services {
  readonly context: vscode.ExtensionContext;
  /** Replaced when trust changes, so read it at each use. Transcripts and trees are read through `background`. */
  readonly ports: LightPorts;
  readonly log: vscode.LogOutputChannel;
  readonly index: WorkspaceIndex;
  readonly gate: GateStates;
  readonly background: Background;
  /** Read-only pages for text that is on no disk, such as the changes that a save would make. */
  readonly previews: Pages;
}

import type * as vscode from "vscode";
import type { runGate } from "../../core/gate/gate";
import type { JobResult } from "../background/jobs";

/** A handoff as it stands in its document, with what was read from disk for it and the gate's verdict. */
export type GateState = JobResult<"loadHandoff"> &
  ReturnType<typeof runGate> & {
    readonly uri: vscode.Uri;
    /** The version of the document that all spans refer to. */
    readonly version: number;
  };

export declare class GateStates {
  readonly onDidChange: vscode.Event<GateState>;
  stateOf(document: vscode.TextDocument): Promise<GateState>;
}

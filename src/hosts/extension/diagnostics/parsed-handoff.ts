import type * as vscode from "vscode";
import type { GateContext } from "../../../features/gate/context";
import type { Handoff } from "../../../handoff/handoff";
import { parseHandoff } from "../../../handoff/parse";
import { cached } from "../../../platform/collections";
import { unpackLog } from "../background/packed-log";
import type { Services } from "../services";
import type { GateState } from "./gate-states";

export interface ParsedHandoff extends Pick<GateState, "path" | "projectRoot" | "log"> {
  readonly handoff: Handoff;
  readonly context: GateContext;
}

const itemsOf = cached(unpackLog);
const latest = new WeakMap<GateState, ParsedHandoff>();

/**
 * The document as it is when the promise settles, parsed in the extension host, with its LOG's items. That takes long
 * for a large handoff, so it is for what the user asks for, such as a hover or a quick fix.
 */
export async function parsedHandoffOf({ gate }: Services, document: vscode.TextDocument): Promise<ParsedHandoff> {
  const state = await gate.factsOf(document);
  const text = document.getText();
  const known = latest.get(state);
  if (known?.handoff.text === text) return known;

  const { path, projectRoot, log, facts, packedLog } = state;
  const context = { ...facts.context, items: packedLog && itemsOf(packedLog) };
  const parsed = { path, projectRoot, log, handoff: parseHandoff(text, facts.parseOptions), context };
  latest.set(state, parsed);
  return parsed;
}

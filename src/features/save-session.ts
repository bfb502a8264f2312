// Save, as the palette, the command and MCP all call it.
import { HandoffError, orNothing } from "../platform/errors";
import type { Work } from "../platform/work";
import { readSettings } from "../project/settings";
import { saveBridge, type SaveBridgeInput, type SaveBridgeResult } from "./bridge/save-bridge";
import { type BriefInput, saveBrief } from "./briefs/save-brief";
import type { ExtractPorts } from "./extract/extract";
import { chooseSession } from "./scope/choose-session";
import { findSaveRoot } from "./scope/scope";
import { savePrd, type SaveResult } from "./save/save-prd";

export const SAVE_FORMATS = ["prd", "bridge", "brief"] as const;
export type SaveFormat = (typeof SAVE_FORMATS)[number];

export interface SaveRequest extends BriefInput, SaveBridgeInput {
  /** By default, the project's setting. */
  readonly format?: SaveFormat;
  /** The options that only one format takes, by that format and under the names that the user knows. */
  readonly optionsOf?: Partial<Record<SaveFormat, Readonly<Record<string, unknown>>>>;
  /** Someone is there to say which session is meant, when several are at work in the project. */
  readonly mayAsk?: boolean;
}

export type SaveOutcome =
  | { readonly format: "prd" | "brief"; readonly root: string; readonly result: SaveResult }
  | { readonly format: "bridge"; readonly root: string; readonly result: SaveBridgeResult };

/** Reads the session once, and writes it in the format that was asked for or that its project is set to. */
export async function save(ports: ExtractPorts, request: SaveRequest, work?: Work): Promise<SaveOutcome> {
  // A checkpoint stands on git and the todolist, so it needs no session.
  const chosen = await orNothing(chooseSession(ports, request, work), "no-session");
  const input = { ...request, chosen };
  const { root } = await findSaveRoot(ports, input, work);
  const format = request.format ?? (await readSettings(ports, root)).format;
  refuseOtherOptions(format, request);

  const sessions = chosen?.choice.activeSessions ?? [];
  if (sessions.length > 1 && request.mayAsk && !request.yes && !request.force)
    return { format: "prd", root, result: { kind: "question", question: { code: "session", sessions } } };
  if (format === "bridge") return { format, root, result: await saveBridge(ports, input, work) };
  return { format, root, result: await (format === "brief" ? saveBrief : savePrd)(ports, input, work) };
}

/** A save would drop an option of another format unseen. */
function refuseOtherOptions(format: SaveFormat, { optionsOf = {} }: SaveRequest): void {
  const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  for (const other of SAVE_FORMATS.filter((candidate) => candidate !== format)) {
    const [option] = Object.entries(optionsOf[other] ?? {}).find(([, value]) => isGiven(value)) ?? [];
    if (option) throw new HandoffError({ code: "needs-format", option, format: other });
  }
}

import { dirname, join } from "node:path";
import { asArray, asObject, asObjects, asString, firstOf } from "../../platform/fields";
import { parseEditedJson } from "../../platform/json";
import { rulesFor } from "../../platform/paths";
import type { Disk } from "../../sessions/disk";
import type { Transcript } from "../../sessions/jsonl/reader";
import { type Outline, transcriptName } from "../../sessions/outline";
import type { Machine } from "../../sessions/source";
import { applyMutation, type ChatState, documentIn } from "./mutations";
import { fieldsFor } from "./request";
import { applicationData, pathOfUri } from "../../sessions/editor-files";

export const PATTERNS = [
  "workspaceStorage/*/chatSessions/*.jsonl",
  "workspaceStorage/*/chatSessions/*.json",
  "globalStorage/emptyWindowChatSessions/*.jsonl",
  "globalStorage/emptyWindowChatSessions/*.json",
];

/** What the extension leaves in its own workspace storage, as editors in a browser write no `workspace.json`. */
export const FOLDERS_NOTE = "handoff-folders.json";

/** The `User` folder of each edition. The extension adds that of the editor it runs in. */
export function configFolders(machine: Machine): string[] {
  return ["Code", "Code - Insiders", "Code - OSS", "VSCodium"].map((name) =>
    join(applicationData(machine), name, "User"),
  );
}

export function outline(file: Transcript, disk: Disk): Outline {
  const state: ChatState = { requests: [], removed: [] };
  let id: string | undefined;
  for (const record of file.first()) {
    id ??= asString(documentIn(record)?.sessionId);
    applyMutation(state, record);
    if (state.requests.length > 0) break;
  }
  const [cwd = "", ...otherFolders] = workspaceFolders(dirname(dirname(file.path)), disk);
  const renamed = firstOf(file.last('"customTitle"'), ({ k, v }) =>
    asArray(k)[0] === "customTitle" ? asString(v) : undefined,
  );
  const tokens = firstOf(file.last("promptTokens"), ({ k, v }) => fieldsFor(asArray(k).at(-1), v).tokens);
  return {
    id: id ?? transcriptName(file.path),
    cwd,
    otherFolders,
    title: renamed ?? state.title ?? state.requests[0]?.text,
    tokens: tokens ?? state.requests.findLast((request) => request.tokens)?.tokens,
    empty: state.requests.length === 0,
  };
}

/** `workspace.json` names one folder, or a workspace file that lists several. */
export function workspaceFolders(storage: string, disk: Disk): string[] {
  const { folder, workspace } = disk.json(join(storage, "workspace.json")) ?? {};
  if ((folder ?? workspace) === undefined) return notedFolders(storage, disk);
  const file = pathOfUri(workspace);
  if (file === undefined) return [pathOfUri(folder) ?? []].flat();
  const parsed = parseEditedJson(disk.text(file) ?? "");
  const rules = rulesFor(file);
  return asObjects(asObject("value" in parsed && parsed.value).folders).flatMap(({ path, uri }) =>
    typeof path === "string" ? rules.resolve(rules.dirname(file), path) : (pathOfUri(uri) ?? []),
  );
}

function notedFolders(storage: string, disk: Disk): string[] {
  const own = disk.list(storage).find(({ name }) => name.endsWith(".handoff"));
  const note = own && disk.json(join(storage, own.name, FOLDERS_NOTE));
  return asArray(note?.folders).flatMap((folder) => asString(folder) ?? []);
}

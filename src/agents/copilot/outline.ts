import { basename, dirname, join } from "node:path";
import { asNumber, asObject, asString, asTime, firstOf, type JsonObject, parseObject } from "../../platform/fields";
import type { Disk } from "../../sessions/disk";
import type { Transcript } from "../../sessions/jsonl/reader";
import { type Outline, transcriptName } from "../../sessions/outline";
import { opensHelperRun } from "../../sessions/words/client-text";
import { workspaceFolders } from "../vscode-chat/files";
import { tokensIn, typedIn } from "./events";
import { eventsIn } from "./timeline";

const TRUSTED_FOLDER = /^Folder (.+) has been added to trusted folders\.$/;

export function outline(file: Transcript, disk: Disk): Outline | undefined {
  // Copilot's chat in VS Code writes these beside the editor's own record of a chat, which has more.
  const storage = basename(dirname(file.path)) === "transcripts" ? join(file.path, "../../..") : undefined;
  const isOwnRecord = ({ name }: { name: string }): boolean => transcriptName(name) === transcriptName(file.path);
  if (storage && disk.list(join(storage, "chatSessions")).some(isOwnRecord)) return undefined;
  const [first = {}] = file.first();
  const hasOwnFolder = basename(file.path).startsWith("events.");
  const workspace = (hasOwnFolder && disk.text(join(dirname(file.path), "workspace.yaml"))) || "";
  const named = hasOwnFolder ? basename(dirname(file.path)) : transcriptName(file.path);
  const prompt = firstEvent(file.first("user"), typedIn)?.text;
  const tokens =
    firstOf(file.last("session.usage_record", "session.compaction_complete"), tokensIn) ??
    firstOf(file.last("session.shutdown"), ({ data }) => asNumber(asObject(data).currentTokens));
  const current = storage ? workspaceFolders(storage, disk)[0] : scalar(workspace, "cwd");
  return {
    // A fork copies the events of its parent, so the side file knows best.
    id: scalar(workspace, "id") ?? asString(asObject(first.data ?? first).sessionId) ?? named,
    cwd: folderIn(first) ?? current ?? firstEvent(file.first("cwd", "trusted folders"), folderIn) ?? "",
    otherFolders: current ? [current] : [],
    title: scalar(workspace, "name") ?? scalar(workspace, "summary") ?? prompt,
    updated: firstOf(file.last(), ({ timestamp }) => asTime(timestamp)),
    tokens,
    helper: opensHelperRun(prompt),
    empty: prompt === undefined && !tokens,
  };
}

function firstEvent<T>(records: Iterable<JsonObject>, pick: (event: JsonObject) => T | undefined): T | undefined {
  return firstOf(records, (record) => firstOf(eventsIn(record), pick));
}

/** Older versions mention the folder only when it is first trusted. */
function folderIn(event: JsonObject): string | undefined {
  const { context, message } = asObject(event.data);
  return asString(asObject(context).cwd) ?? TRUSTED_FOLDER.exec(asString(message) ?? "")?.[1];
}

/** A top-level value on one line. The file is too plain to be worth loading a YAML parser in every hook. */
function scalar(yaml: string, key: string): string | undefined {
  const line = yaml.split("\n").find((candidate) => candidate.startsWith(`${key}: `));
  const value = line?.slice(key.length + 2).trim();
  if (!value || /^[|>]/.test(value)) return undefined;
  if (value.startsWith("'")) return value.slice(1, -1).replaceAll("''", "'");
  return value.startsWith('"') ? asString(parseObject(`{"value":${value}}`)?.value) : value;
}

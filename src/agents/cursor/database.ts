// The editor's `state.vscdb`, for sessions that have no transcript. Cursor calls a session a composer, and a message a bubble.
import { basename, join } from "node:path";
import { remember } from "../../platform/collections";
import { HandoffError, orNothing } from "../../platform/errors";
import { asNumber, asObject, asObjects, asString, asTime, type JsonObject, parseObject } from "../../platform/fields";
import { createDisk, type Disk, statFile } from "../../sessions/disk";
import { applicationData, pathOfUri } from "../../sessions/editor-files";
import type { Outline } from "../../sessions/outline";
import { MAIN_SOURCE, Recorder } from "../../sessions/recording/recorder";
import type { Stamp } from "../../sessions/recording/recording";
import { recordCall, targetOf, tasksOf } from "../../sessions/recording/tool-calls";
import type { SessionSource } from "../../sessions/source";
import { type Database, readDatabase, splitReference } from "../../sessions/sqlite";
import { GATE_REMINDER, typedText, withImages } from "../../sessions/words/typed-text";
import { NAME, questionsIn, TOOLS } from "./tools";

const USER_BUBBLE = 1;
const VALUE = "CAST(value AS TEXT)";
/** `;` follows `:`, so this is a range of the index. */
const keysUnder = (prefix: string): [string, string] => [`${prefix}:`, `${prefix};`];
const valueOf = ({ value }: JsonObject): JsonObject => parseObject(asString(value)) ?? {};

/** What a list needs of each session. Before the table of headers came, it has to be picked from each one's document. */
function readHeads(database: Database): JsonObject[] {
  const count =
    "(SELECT 1 FROM cursorDiskKV WHERE key > 'bubbleId:' || composerId || ':' AND key < 'bubbleId:' || composerId || ';' LIMIT 1)";
  const headers = database.has("composerHeaders")
    ? database.rows(
        `SELECT composerId, lastUpdatedAt, createdAt, isSubagent, ${count} AS bubbles, ${VALUE} AS value FROM composerHeaders`,
      )
    : [];
  if (headers.length > 0) return headers.map((row) => ({ ...valueOf(row), ...row }));
  const fields = ["name", "lastUpdatedAt", "createdAt", "workspaceIdentifier", "subagentInfo"].map(
    (field) => `'${field}', json_extract(${VALUE}, '$.${field}')`,
  );
  const bubbles = `coalesce(nullif(json_array_length(${VALUE}, '$.fullConversationHeadersOnly'), 0), json_array_length(${VALUE}, '$.conversation'))`;
  const head = `json_object('composerId', substr(key, 14), 'bubbles', ${bubbles}, ${fields.join(", ")})`;
  return database
    .rows(
      `SELECT ${head} AS value FROM cursorDiskKV WHERE key > ? AND key < ? AND json_valid(${VALUE})`,
      ...keysUnder("composerData"),
    )
    .map(valueOf);
}

/** The folder of each session, from the workspaces' own databases. Later versions have it in the session itself. */
function foldersByComposer(path: string, disk: Disk): Map<unknown, string> {
  const storage = join(path, "../../workspaceStorage");
  const entries = disk.list(storage).flatMap(({ name }) => {
    const [folder, own] = [
      pathOfUri(disk.json(join(storage, name, "workspace.json"))?.folder),
      join(storage, name, "state.vscdb"),
    ];
    if (folder === undefined || !statFile(own)) return [];
    const read = (database: Database): JsonObject[] =>
      database.rows(`SELECT ${VALUE} AS value FROM ItemTable WHERE key = 'composer.composerData'`);
    const [row = {}] = orNothing(() => readDatabase(own, NAME, read)) ?? [];
    return asObjects(valueOf(row).allComposers).map(({ composerId }) => [composerId, folder] as const);
  });
  return new Map(entries);
}

function outlineOf(head: JsonObject, folders: () => Map<unknown, string>): Outline {
  const { composerId, name, workspaceIdentifier, lastUpdatedAt, createdAt } = head;
  const { uri } = asObject(workspaceIdentifier);
  return {
    id: asString(composerId) ?? "",
    cwd: asString(asObject(uri).fsPath) ?? pathOfUri(uri) ?? folders().get(composerId) ?? "",
    title: asString(name),
    updated: asTime(lastUpdatedAt ?? createdAt),
    helper: Boolean(head.isSubagent ?? head.subagentInfo),
    fallback: true,
  };
}

export const databaseSource: SessionSource = {
  configFolders: (machine) => [join(applicationData(machine), "Cursor", "User")],
  patterns: ["globalStorage/state.vscdb"],
  watched: "state.{vscdb,vscdb-wal}",
  owns: (reference) => /\.vscdb(?:#|$)/.test(basename(reference)),

  sessionsIn(path, disk) {
    const folders = remember((own: string) => foldersByComposer(own, disk));
    // A folder that was given as an extra place may be that of any editor.
    const isCursors = (database: Database): boolean =>
      database.has("cursorDiskKV") || basename(join(path, "../../..")) === "Cursor";
    return readDatabase(path, NAME, (database) => (isCursors(database) ? readHeads(database) : []))
      .filter(({ bubbles }) => bubbles)
      .map((head) => ({
        reference: `${path}#${asString(head.composerId) ?? ""}`,
        stamp: () => ({ bytes: 0, modifiedMs: asNumber(head.lastUpdatedAt ?? head.createdAt) ?? 0 }),
        outline: () => outlineOf(head, () => folders(path)),
      }));
  },

  read(reference) {
    const { path, id } = splitReference(reference);
    const { document, header, stored } = readDatabase(path, NAME, (database) => ({
      document: database
        .rows(`SELECT ${VALUE} AS value FROM cursorDiskKV WHERE key = ?`, `composerData:${id}`)
        .map(valueOf)[0],
      header: database.has("composerHeaders")
        ? database.rows(`SELECT ${VALUE} AS value FROM composerHeaders WHERE composerId = ?`, id).map(valueOf)[0]
        : {},
      stored: database.rows(
        `SELECT key, ${VALUE} AS value FROM cursorDiskKV WHERE key > ? AND key < ?`,
        ...keysUnder(`bubbleId:${id}`),
      ),
    }));
    if (!document) throw new HandoffError({ code: "not-found", path: reference });
    const byId = new Map<unknown, JsonObject>(
      stored.map((row) => [asString(row.key)?.split(":").at(-1), valueOf(row)]),
    );
    const order = asObjects(document.fullConversationHeadersOnly).map(({ bubbleId }) => ({
      ...byId.get(bubbleId),
      bubbleId,
    }));
    const bubbles: JsonObject[] = order.length > 0 ? order : asObjects(document.conversation);

    const recorder = new Recorder(MAIN_SOURCE);
    for (const [index, bubble] of bubbles.entries()) {
      const ts = asTime(bubble.createdAt ?? (index === 0 ? document.createdAt : undefined));
      takeBubble(recorder, { key: asString(bubble.bubbleId) ?? `bubble ${index}`, ts }, bubble);
    }
    recorder.taskList({ key: "todos" }, tasksOf(document.todos));
    recorder.tokens(undefined, asNumber(document.contextTokensUsed) ?? 0);
    recorder.describe({ window: asNumber(document.contextTokenLimit) });
    return Promise.resolve({
      outline: outlineOf({ ...header, ...document, composerId: id }, () => foldersByComposer(path, createDisk())),
      transcripts: [reference],
      recordings: [{ source: MAIN_SOURCE, recording: recorder.snapshot() }],
      damagedLines: bubbles.filter(({ type }) => type === undefined).length,
    });
  },
};

function takeBubble(recorder: Recorder, at: Stamp, bubble: JsonObject): void {
  const text = asString(bubble.text) ?? "";
  if (bubble.type !== USER_BUBBLE) recorder.entry(at, { kind: "message", text });
  else if (!text.startsWith(GATE_REMINDER))
    recorder.entry(at, typedText(withImages(text, asObjects(bubble.images).length)));

  const { name: tool, params, rawArgs, result, status, userDecision } = asObject(bubble.toolFormerData);
  if (typeof tool !== "string") return;
  const input = { ...parseObject(asString(rawArgs)), ...parseObject(asString(params)) };
  const { exitCode, exitCodeV2, output = result, rejected } = parseObject(asString(result)) ?? {};
  const [call, code] = [{ ...at, key: `${at.key} call` }, asNumber(exitCodeV2 ?? exitCode)];
  if (tool === "ask_question") recorder.entry(call, { kind: "message", text: questionsIn(input) });
  else if (userDecision === "rejected" || rejected === true)
    recorder.entry(call, { kind: "rejection", tool, target: targetOf(input) });
  else if (status === "completed")
    recordCall(recorder, call, TOOLS, {
      tool,
      input,
      succeeded: code === undefined ? undefined : code === 0,
      output: () => asString(output) ?? "",
    });
}

// `opencode.db`. Version 2 copies the sessions of version 1 into tables of its own, and leaves the old ones stale.
import { basename, dirname, resolve } from "node:path";
import { groupBy } from "../../platform/collections";
import { HandoffError } from "../../platform/errors";
import { asNumber, asString, asTime, type JsonObject, parseObject } from "../../platform/fields";
import { createDisk } from "../../sessions/disk";
import type { Outline } from "../../sessions/outline";
import { MAIN_SOURCE } from "../../sessions/recording/recorder";
import type { SessionSource } from "../../sessions/source";
import { type Database, readDatabase, splitReference } from "../../sessions/sqlite";
import { type Conversation, type Message, recordConversation } from "./conversation";
import { dataFolders, NAME, templatesFor } from "./places";

const MOST_SUBAGENTS = 500;
const COLUMNS = "id, parent_id, directory, title, version, revert, time_updated";

/** The newer first. A session's own time can lag behind its last message, which an index finds without reading any. */
const LAYOUTS = [
  {
    sessions: "session_v2",
    lastTime: "SELECT time_updated FROM session_message WHERE session_id = s.id ORDER BY seq DESC LIMIT 1",
    read: readVersion2,
  },
  {
    sessions: "session",
    lastTime: "SELECT time_updated FROM message WHERE session_id = s.id ORDER BY time_created DESC LIMIT 1",
    read: readVersion1,
  },
];

interface SessionRow {
  readonly id: string;
  readonly row: JsonObject;
  readonly read: (database: Database, id: string) => Message[] | undefined;
}

/** The rows that a condition picks, each from the newest layout that has it. */
function sessionsWhere(database: Database, path: string, condition: string, ...values: string[]): SessionRow[] {
  const layouts = LAYOUTS.filter(({ sessions }) => database.has(sessions));
  if (layouts.length === 0) throw new HandoffError({ code: "unknown-schema", path, agent: NAME });
  const found = layouts
    .toReversed()
    .flatMap(({ sessions, lastTime, read }) =>
      database
        .rows(`SELECT ${COLUMNS}, (${lastTime}) AS last_time FROM ${sessions} s WHERE ${condition}`, ...values)
        .map((row) => ({ id: asString(row.id) ?? "", row, read })),
    );
  return [...new Map(found.map((session) => [session.id, session])).values()];
}

const dataOf = ({ data }: JsonObject): JsonObject => parseObject(asString(data)) ?? {};

/** Diffs, attached files and the contents of edits are most of a database, and are left in it. */
function readVersion1(database: Database, id: string): Message[] {
  const bulk =
    "'$.url', '$.state.attachments', '$.state.input.content', '$.state.metadata.output', '$.state.metadata.diff', '$.state.metadata.filediff'";
  const slim = (paths: string): string => `CASE WHEN json_valid(data) THEN json_remove(data, ${paths}) END AS data`;
  const parts = groupBy(
    database.rows(`SELECT message_id, ${slim(bulk)} FROM part WHERE session_id = ? ORDER BY id`, id),
    (row) => row.message_id,
  );
  return database
    .rows(`SELECT id, ${slim("'$.summary.diffs'")} FROM message WHERE session_id = ? ORDER BY time_created, id`, id)
    .map((row) => {
      const data = dataOf(row);
      return {
        id: asString(row.id) ?? "",
        kind: asString(data.role) ?? "",
        data,
        parts: (parts.get(row.id) ?? []).map(dataOf),
      };
    });
}

/** Undefined when the replies have moved to `session_part`, which no release has used yet. */
function readVersion2(database: Database, id: string): Message[] | undefined {
  const messages = database
    .rows("SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq", id)
    .map((row) => ({ id: asString(row.id) ?? "", kind: asString(row.type) ?? "", data: dataOf(row) }));
  const hasMoved =
    messages.some(({ kind, data }) => kind === "assistant" && data.content === undefined) &&
    database.has("session_part") &&
    database.rows("SELECT 1 FROM session_part WHERE session_id = ? LIMIT 1", id).length > 0;
  return hasMoved ? undefined : messages;
}

const timeOf = ({ time_updated, last_time }: JsonObject): number =>
  Math.max(asNumber(time_updated) ?? 0, asNumber(last_time) ?? 0);

function outlineOf({ id, row }: SessionRow): Outline {
  const [cwd = "", title] = [asString(row.directory), asString(row.title)];
  return {
    id,
    cwd,
    title,
    updated: asTime(timeOf(row)),
    empty: row.last_time === null,
    helper: row.parent_id !== null,
  };
}

export const databaseSource: SessionSource = {
  configFolders: dataFolders,
  patterns: ["opencode/opencode*.db"],
  namedPlaces(machine) {
    const name = machine.variables.OPENCODE_DB;
    const path = name && resolve(dataFolders(machine)[0] ?? "", "opencode", name);
    return path ? [{ folder: dirname(path), patterns: [basename(path)] }] : [];
  },
  watched: "*.{db,db-wal}",
  owns: (reference) => /#ses_\w+$/.test(reference) || /^opencode.*\.db$/.test(basename(reference)),

  sessionsIn: (path) =>
    readDatabase(path, NAME, (database) => sessionsWhere(database, path, "parent_id IS NULL")).map((session) => ({
      reference: `${path}#${session.id}`,
      stamp: () => ({ bytes: 0, modifiedMs: timeOf(session.row) }),
      outline: () => outlineOf(session),
    })),

  read(reference, { machine }) {
    const { path, id } = splitReference(reference);
    const { outline, conversations } = readDatabase(path, NAME, (database) => {
      const family = sessionsWhere(database, path, "id = ?", id);
      const [main] = family;
      if (!main) throw new HandoffError({ code: "not-found", path: reference });
      for (const member of family)
        if (family.length < MOST_SUBAGENTS) family.push(...sessionsWhere(database, path, "parent_id = ?", member.id));
      const conversationOf = ({ id: own, row, read }: SessionRow): [string, Conversation] => {
        const messages = read(database, own);
        if (!messages) throw new HandoffError({ code: "unknown-schema", path, agent: NAME });
        const undoneFrom = asString(parseObject(asString(row.revert))?.messageID);
        return [own === id ? MAIN_SOURCE : own, { messages, undoneFrom, version: asString(row.version) }];
      };
      return { outline: outlineOf(main), conversations: family.map(conversationOf) };
    });
    return Promise.resolve({
      outline,
      transcripts: [reference],
      recordings: conversations.map(([source, conversation]) => ({
        source,
        recording: recordConversation(source, conversation),
      })),
      damagedLines: conversations
        .flatMap(([, { messages }]) => messages)
        .filter(({ data }) => Object.keys(data).length === 0).length,
      templates: templatesFor(machine, createDisk(), outline.cwd),
    });
  },
};

// Reads the databases that agents keep. They also hold credentials, so callers query named tables only.
import { pathToFileURL } from "node:url";
import { HandoffError, orNothing, reasonOf } from "../platform/errors";
import type { JsonObject } from "../platform/fields";
import { statFile } from "./disk";
import { readRange } from "./jsonl/chunks";

const BUSY_TIMEOUT_MS = 2000;
const WAL_FLAG_OFFSET = 18;

/** The part of `node:sqlite` that is used, which Node 20's typings lack. */
interface Connection {
  exec(sql: string): void;
  prepare(sql: string): { all(...values: string[]): JsonObject[] };
  close(): void;
}
interface SqliteModule {
  readonly DatabaseSync: new (location: string, options: { readOnly: true }) => Connection;
}

export interface Database {
  rows(sql: string, ...values: string[]): JsonObject[];
  has(table: string): boolean;
}

/** Undefined before Node 22.13. Loading the module warns that it is experimental, which is no news for the user. */
function loadSqlite(): SqliteModule | undefined {
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  try {
    return process.getBuiltinModule("node:sqlite") as SqliteModule | undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** A read-only connection leaves `-wal` and `-shm` files beside a database that no client has open, unless it is told so. */
function connect({ DatabaseSync }: SqliteModule, path: string): Connection {
  const isIdle = readRange(path, WAL_FLAG_OFFSET, WAL_FLAG_OFFSET + 1)[0] === 2 && !statFile(`${path}-wal`);
  const open = (location: string): Connection => new DatabaseSync(location, { readOnly: true });
  return (isIdle ? orNothing(() => open(`${pathToFileURL(path).href}?immutable=1`), Error) : undefined) ?? open(path);
}

/** Runs `read` in one read-only transaction, and closes the file. Throws `needs-sqlite` and `unreadable`. */
export function readDatabase<T>(path: string, agent: string, read: (database: Database) => T): T {
  const sqlite = loadSqlite();
  if (!sqlite) throw new HandoffError({ code: "needs-sqlite", path, agent });
  try {
    const connection = connect(sqlite, path);
    try {
      connection.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; BEGIN`);
      const rows: Database["rows"] = (sql, ...values) => connection.prepare(sql).all(...values);
      return read({ rows, has: (table) => rows("SELECT 1 FROM sqlite_master WHERE name = ?", table).length > 0 });
    } finally {
      connection.close();
    }
  } catch (cause) {
    if ((cause as { code?: unknown }).code !== "ERR_SQLITE_ERROR") throw cause;
    const reason = reasonOf(cause);
    throw new HandoffError(
      reason.startsWith("no such ") ? { code: "unknown-schema", path, agent } : { code: "unreadable", path, reason },
      { cause },
    );
  }
}

/** Takes `FILE#ID` apart. Throws `many-sessions` for a database that is named without a session. */
export function splitReference(reference: string): { readonly path: string; readonly id: string } {
  const [, path, id] = /^(.+)#([\w-]+)$/s.exec(reference) ?? [];
  if (path === undefined || id === undefined) throw new HandoffError({ code: "many-sessions", path: reference });
  return { path, id };
}

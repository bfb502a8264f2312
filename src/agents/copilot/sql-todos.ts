import type { Task, TaskStatus } from "../../sessions/session";
import { type Expression, holds, readExpression, type SqlRow } from "./sql-expression";
import { Cursor, statementsOf } from "./sql-tokens";

const COLUMNS = ["id", "title", "description", "status"];
const STATUSES = new Map<string | undefined, TaskStatus>([
  ["in_progress", "in_progress"],
  ["done", "completed"],
  ["completed", "completed"],
]);

type Table = ReadonlyMap<string, Task>;

/** Replays SQL on the `todos` table and returns the tasks that it changed. Statements not understood are skipped. */
export function tasksChangedBy(sql: string, before: readonly Task[]): Task[] {
  const table = new Map(before.filter((task) => task.status !== "deleted").map((task) => [task.id, task]));
  const changed = new Map<string, Task>();
  for (const tokens of statementsOf(sql)) {
    for (const task of run(new Cursor(tokens), table)) {
      const old = table.get(task.id);
      if (old?.status !== task.status || old.subject !== task.subject) changed.set(task.id, task);
      if (task.status === "deleted") table.delete(task.id);
      else table.set(task.id, task);
    }
  }
  return [...changed.values()];
}

function run(cursor: Cursor, table: Table): Task[] {
  try {
    if (cursor.take("insert") || cursor.take("replace")) return insert(cursor, table);
    if (cursor.take("update", "todos", "set")) {
      const assign = readAssignments(cursor);
      return selected(cursor, table).map((task) => taskOf(assign(rowOf(task))));
    }
    if (cursor.take("delete", "from", "todos")) {
      return selected(cursor, table).map((task) => ({ ...task, status: "deleted" }));
    }
  } catch {
    // The model may write any SQL, such as a subquery. The list then stays as it was.
  }
  return [];
}

function insert(cursor: Cursor, table: Table): Task[] {
  const ignoring = cursor.take("or") && cursor.next().value === "ignore";
  cursor.expect("into", "todos");
  const named = !cursor.take("values");
  const columns = named ? cursor.tuple(() => cursor.next().value) : COLUMNS;
  if (named) cursor.expect("values");
  const rows = cursor.list(() => {
    const values = cursor.tuple(() => readExpression(cursor)(new Map()));
    return new Map(columns.map((column, index) => [column, values[index]]));
  });
  const resolve = readConflictClause(cursor) ?? ((old, proposed) => (ignoring ? old : proposed));
  return rows.map((row) => {
    const task = taskOf(row);
    const old = table.get(task.id);
    return old ? taskOf(resolve(rowOf(old), row)) : task;
  });
}

function readConflictClause(cursor: Cursor): ((old: SqlRow, proposed: SqlRow) => SqlRow) | undefined {
  if (!cursor.take("on", "conflict")) return undefined;
  while (!cursor.take("do")) cursor.next();
  if (!cursor.take("update", "set")) return (old) => old;
  const assign = readAssignments(cursor);
  return (old, proposed) =>
    assign(new Map([...old, ...[...proposed].map(([name, value]) => [`excluded.${name}`, value] as const)]));
}

function readAssignments(cursor: Cursor): (row: SqlRow) => SqlRow {
  const assignments = cursor.list((): [string, Expression] => {
    const column = cursor.next().value;
    cursor.expect("=");
    return [column, readExpression(cursor)];
  });
  return (row) => new Map([...row, ...assignments.map(([column, value]) => [column, value(row)] as const)]);
}

/** The tasks that the rest of the statement selects. A clause that is only partly understood selects none. */
function selected(cursor: Cursor, table: Table): Task[] {
  const where = cursor.take("where") ? readExpression(cursor) : undefined;
  if (!cursor.done) cursor.expect("returning");
  return [...table.values()].filter((task) => !where || holds(where, rowOf(task)));
}

function rowOf({ id, subject, status }: Task): SqlRow {
  return new Map(Object.entries({ id, title: subject, status: status === "completed" ? "done" : status }));
}

/** A blocked task is still open, so it counts as pending. */
function taskOf(row: SqlRow): Task {
  const id = row.get("id") ?? row.get("title") ?? "";
  return { id, subject: row.get("title") ?? id, status: STATUSES.get(row.get("status")) ?? "pending" };
}

import type { Task, TaskStatus } from "../../sessions/session";
import { type Expression, holds, readExpression, type SqlRow } from "./sql-expression";
import { Cursor, statementsOf } from "./sql-tokens";

const COLUMNS = ["id", "title", "description", "status"];
const STATUSES = new Map<string | undefined, TaskStatus>([
  ["in_progress", "in_progress"],
  ["done", "completed"],
  ["completed", "completed"],
]);

/** A row of the `todos` table. Its status is the table's own word, since later statements select by it. */
export interface TodoRow {
  readonly id: string;
  readonly title: string;
  readonly status: string;
  readonly description?: string;
}

type Table = ReadonlyMap<string, TodoRow>;

const DELETED = "\0deleted";

/** Replays SQL on the `todos` table. Gives its rows and the tasks that changed. Statements not understood are skipped. */
export function replaySql(sql: string, before: readonly TodoRow[]): { todos: TodoRow[]; changes: Task[] } {
  const table = new Map(before.map((todo) => [todo.id, todo]));
  const changed = new Map<string, Task>();
  for (const tokens of statementsOf(sql)) {
    for (const todo of run(new Cursor(tokens), table)) {
      if (JSON.stringify(todo) !== JSON.stringify(table.get(todo.id))) changed.set(todo.id, taskOf(todo));
      if (todo.status === DELETED) table.delete(todo.id);
      else table.set(todo.id, todo);
    }
  }
  return { todos: [...table.values()], changes: [...changed.values()] };
}

function run(cursor: Cursor, table: Table): TodoRow[] {
  try {
    if (cursor.take("insert") || cursor.take("replace")) return insert(cursor, table);
    if (cursor.take("update", "todos", "set")) {
      const assign = readAssignments(cursor);
      return selected(cursor, table).map((todo) => todoOf(assign(rowOf(todo))));
    }
    if (cursor.take("delete", "from", "todos")) {
      return selected(cursor, table).map((todo) => ({ ...todo, status: DELETED }));
    }
  } catch {
    // The model may write any SQL, such as a subquery. The list then stays as it was.
  }
  return [];
}

function insert(cursor: Cursor, table: Table): TodoRow[] {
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
    const todo = todoOf(row);
    const old = table.get(todo.id);
    return old ? todoOf(resolve(rowOf(old), row)) : todo;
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

/** The todos that the rest of the statement selects. A clause that is only partly understood selects none. */
function selected(cursor: Cursor, table: Table): TodoRow[] {
  const where = cursor.take("where") ? readExpression(cursor) : undefined;
  if (!cursor.done) cursor.expect("returning");
  return [...table.values()].filter((todo) => !where || holds(where, rowOf(todo)));
}

function rowOf({ id, title, status, description }: TodoRow): SqlRow {
  return new Map(Object.entries({ id, title, status, description }));
}

function todoOf(row: SqlRow): TodoRow {
  const id = row.get("id") ?? row.get("title") ?? "";
  return {
    id,
    title: row.get("title") ?? id,
    status: row.get("status") ?? "pending",
    description: row.get("description") || undefined,
  };
}

/** A blocked todo is still open, so it counts as pending. */
function taskOf({ id, title, status, description }: TodoRow): Task {
  return {
    id,
    subject: title,
    status: status === DELETED ? "deleted" : (STATUSES.get(status) ?? "pending"),
    description,
  };
}

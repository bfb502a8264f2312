import type { Cursor } from "./sql-tokens";

/** Column values by name. In an upsert, the proposed row's are there too, as `excluded.<name>`. */
export type SqlRow = ReadonlyMap<string, string | undefined>;

/** Undefined is SQL's null, and a condition gives "1" or "0". */
export type Expression = (row: SqlRow) => string | undefined;

export const holds = (condition: Expression, row: SqlRow): boolean => condition(row) === "1";

function condition(test: (row: SqlRow) => boolean): Expression {
  return (row) => (test(row) ? "1" : "0");
}

/** Reads the expressions that agents use on a todo list: comparisons, IN, LIKE, AND, OR, CASE and `||`. */
export function readExpression(cursor: Cursor): Expression {
  const alternatives: Expression[][] = [];
  do {
    const terms = [readComparison(cursor)];
    while (cursor.take("and")) terms.push(readComparison(cursor));
    alternatives.push(terms);
  } while (cursor.take("or"));
  const [only, ...others] = alternatives.flat();
  if (only && others.length === 0) return only;
  return condition((row) => alternatives.some((terms) => terms.every((term) => holds(term, row))));
}

function readComparison(cursor: Cursor): Expression {
  const left = readConcatenation(cursor);
  const differs = cursor.take("!=") || cursor.take("<>");
  if (differs || cursor.take("=") || cursor.take("==")) {
    const right = readConcatenation(cursor);
    return condition((row) => (left(row) === right(row)) !== differs);
  }
  const negated = cursor.take("not");
  if (cursor.take("in")) {
    const members = cursor.tuple(() => readConcatenation(cursor));
    return condition((row) => members.some((member) => member(row) === left(row)) !== negated);
  }
  if (cursor.take("like")) {
    const pattern = readConcatenation(cursor);
    return condition((row) => isLike(left(row) ?? "", pattern(row) ?? "") !== negated);
  }
  return left;
}

function readConcatenation(cursor: Cursor): Expression {
  const first = readOperand(cursor);
  if (!cursor.take("||")) return first;
  const rest = readConcatenation(cursor);
  return (row) => (first(row) ?? "") + (rest(row) ?? "");
}

function readOperand(cursor: Cursor): Expression {
  if (cursor.take("case")) return readCase(cursor);
  if (cursor.take("(")) {
    const inner = readExpression(cursor);
    cursor.expect(")");
    return inner;
  }
  const { kind, value } = cursor.next();
  if (kind === "symbol") throw new SyntaxError(`Unexpected ${value}`);
  if (kind === "text" || /^\d+$/.test(value)) return () => value;
  if (cursor.take("(")) return skipArguments(cursor);
  const name = cursor.take(".") ? `${value === "excluded" ? "excluded." : ""}${cursor.next().value}` : value;
  return (row) => row.get(name);
}

/** Functions are not run. They only ever fill in times, which a task does not keep. */
function skipArguments(cursor: Cursor): Expression {
  if (!cursor.take(")")) {
    cursor.list(() => readExpression(cursor));
    cursor.expect(")");
  }
  return () => undefined;
}

function readCase(cursor: Cursor): Expression {
  let subject: Expression = () => "1";
  if (!cursor.take("when")) {
    subject = readExpression(cursor);
    cursor.expect("when");
  }
  const branches: { when: Expression; result: Expression }[] = [];
  do {
    const when = readExpression(cursor);
    cursor.expect("then");
    branches.push({ when, result: readExpression(cursor) });
  } while (cursor.take("when"));
  const otherwise = cursor.take("else") ? readExpression(cursor) : undefined;
  cursor.expect("end");
  return (row) => (branches.find(({ when }) => when(row) === subject(row))?.result ?? otherwise)?.(row);
}

/** `%` is the only wildcard: in task ids, `_` is meant literally. */
function isLike(value: string, pattern: string): boolean {
  const text = value.toLowerCase();
  const [prefix = "", ...pieces] = pattern.toLowerCase().split("%");
  const suffix = pieces.pop();
  if (suffix === undefined) return text === prefix;
  let at = prefix.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(prefix) && text.slice(at).endsWith(suffix);
}

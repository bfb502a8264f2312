// A long list of like records, turned on its side for storing. It loads in half the time, since each field of text is
// then one string, which the garbage collector need not move.
import { constants } from "node:buffer";

type Row = Record<string, unknown>;

const ABSENT = -1;

interface Texts {
  readonly joined: string;
  readonly lengths: Int32Array;
}

interface Table {
  readonly count: number;
  readonly fields: ReadonlyMap<string, Column<unknown>>;
}

export type Column<Value> = Texts | Table | { readonly values: readonly Value[] };

/** For JSON data whose keys are the program's own. A field that is undefined is left out. */
export function toColumn<Value>(values: readonly Value[]): Column<Value> {
  const all: readonly unknown[] = values;
  if (all.every(isRow)) return toTable(all);
  if (!all.every((value) => value === undefined || typeof value === "string")) return { values };
  const lengths = all.map((text) => text?.length ?? ABSENT);
  const fits = lengths.reduce((sum, length) => sum + Math.max(length, 0), 0) <= constants.MAX_STRING_LENGTH;
  return fits ? { joined: all.join(""), lengths: new Int32Array(lengths) } : { values };
}

export function fromColumn<Value>(column: Column<Value>): readonly Value[] {
  if ("values" in column) return column.values;
  return ("fields" in column ? rowsOf(column) : textsOf(column)) as Value[];
}

function isRow(value: unknown): value is Row {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function toTable(rows: readonly Row[]): Table {
  const fields = new Map<string, Column<unknown>>();
  for (const row of rows) {
    for (const name in row) {
      if (row[name] !== undefined && !fields.has(name)) fields.set(name, toColumn(rows.map((each) => each[name])));
    }
  }
  return { count: rows.length, fields };
}

function rowsOf({ count, fields }: Table): Row[] {
  const rows = Array.from({ length: count }, (): Row => ({}));
  for (const [name, column] of fields) {
    const values = fromColumn(column);
    rows.forEach((row, index) => {
      if (values[index] !== undefined) row[name] = values[index];
    });
  }
  return rows;
}

function textsOf({ joined, lengths }: Texts): (string | undefined)[] {
  const texts = new Array<string | undefined>(lengths.length);
  let end = 0;
  lengths.forEach((length, index) => {
    texts[index] = length === ABSENT ? undefined : joined.slice(end, (end += length));
  });
  return texts;
}

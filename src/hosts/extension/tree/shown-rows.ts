import type { Row } from "./row";

/** Undefined stands for the top of the tree. */
export type Parent = Row | undefined;

interface Shown {
  readonly row: Row;
  content: string;
}

/**
 * The rows that VS Code holds, to tell which of them need a repaint. While it repaints a row, it forgets all below
 * it, and a button pressed there reaches its command with no row. So no more may be repainted than has changed.
 */
export class ShownRows {
  private readonly lists = new WeakMap<object, readonly Shown[]>();

  /** Notes the rows that VS Code is given. */
  show(parent: Parent, rows: Row[]): Row[] {
    this.lists.set(
      parent ?? this,
      rows.map((row) => ({ row, content: contentOf(row) })),
    );
    return rows;
  }

  /** Leaves the rows below alone until VS Code asks for them again. */
  forget(parent: Parent): void {
    this.lists.delete(parent ?? this);
  }

  /** Brings the shown rows up to date in place, as VS Code knows them by identity, and returns those to repaint. */
  update(parent: Parent, build: () => Row[]): Parent[] {
    const shown = this.lists.get(parent ?? this);
    if (!shown) return [];
    const rows = build();
    if (rows.length !== shown.length || rows.some(({ id }, index) => id !== shown[index]?.row.id))
      return this.outdate(parent);
    return shown.flatMap((known, index) => {
      const fresh = rows[index] ?? known.row;
      const [row, before] = [Object.assign(known.row, fresh), known.content];
      known.content = contentOf(fresh);
      return known.content === before ? this.update(row, () => row.children?.() ?? []) : this.outdate(row);
    });
  }

  private outdate(parent: Parent): Parent[] {
    this.forget(parent);
    return [parent];
  }
}

function contentOf(row: Row): string {
  return JSON.stringify([row, row.children !== undefined]);
}

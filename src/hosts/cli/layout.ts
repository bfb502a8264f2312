import { relative } from "node:path";
import { isInside } from "../../platform/paths";

/** Short where the path lies under the working folder. */
export function displayPath(cwd: string, path: string): string {
  return isInside(cwd, path) ? relative(cwd, path) : path;
}

/** Rows as lines with their cells aligned. The last cell is not padded, so it may be of any width. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => width(column)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

/** A merged cell shows its value across several rows or columns, and stores it only in the first. */
import type { Listing } from "../packed-list.js";
import { checkSize } from "./limits.js";
import { cellOf, widthOf, type MergedCell, type Row } from "./table.js";

/** From 1, for a reference like `C2`. */
export function columnOf(reference: string): number {
  const letters = /^[A-Z]*/.exec(reference)?.[0] ?? "";
  return Array.from(letters).reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
}

const lineOf = (reference: string): number => Number(/\d+$/.exec(reference)?.[0]);

/** Marks the cells that lie under another's value. Each range is like `C2:C3`. */
export function markMergedCells(sheet: Listing<Row>, ranges: readonly string[]): Listing<Row> {
  if (ranges.length === 0) return sheet;
  const rows = [...sheet];
  const byLine = new Map(rows.map((row) => [row.line, row]));
  const [width, height] = [widthOf(rows), rows.at(-1)?.line ?? 0];
  const covered = new Map<number, (MergedCell | undefined)[]>();
  let cells = 0;
  for (const range of ranges) {
    const [from, to = from] = range.split(":");
    const [top, left] = [lineOf(from), columnOf(from) - 1];
    const first = byLine.get(top);
    if (!first || !cellOf(first, left)) continue;
    const [bottom, right] = [Math.min(lineOf(to), height), Math.min(columnOf(to), width) - 1];
    if (!(bottom >= top && right >= left)) continue;
    checkSize({ cells: (cells += (bottom - top + 1) * (right - left + 1)) });
    const merge = { range, line: top };
    for (let line = top; line <= bottom; line++) {
      if (!byLine.has(line)) continue;
      const own = covered.get(line) ?? [];
      for (let column = line === top ? left + 1 : left; column <= right; column++) own[column] = merge;
      covered.set(line, own);
    }
  }
  return rows.map((row) => ({ ...row, under: covered.get(row.line) }));
}

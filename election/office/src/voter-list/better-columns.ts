/** Where many rows fail alike, the fault is more often in the choice of a column than in the rows. */
import { excerpt, problem, type Note } from "../file-problem.js";
import { firstOf } from "../packed-list.js";
import type { Reading } from "./list.js";
import { readRows } from "./rows.js";
import { cellOf, type Row } from "./table.js";

const ROWS_TRIED = 200;
const COLUMNS_TRIED = 50;
/** Another column is suggested only if it mends one row in this many, and at least two rows. */
const ROWS_PER_MENDED_ROW = 5;

/** A note that names the unused column with which the fewest rows fail, if that mends many. */
export function suggestBetterColumn(body: Iterable<Row>, columns: Reading["columns"], width: number): Note[] {
  const rows = firstOf(body, ROWS_TRIED);
  const failures = (tried: Reading["columns"]): number => readRows(rows, tried, width, []).problems.length;
  const failing = failures(columns);
  const needed = Math.max(2, rows.length / ROWS_PER_MENDED_ROW);
  if (failing < needed) return [];
  // An empty cell would mend any weight or address, by losing it.
  const unused = columns.filter(({ role, number }) => !role && rows.every((row) => cellOf(row, number - 1)));
  const trials = (["email", "weight", "id"] as const).flatMap((role) =>
    unused.slice(0, COLUMNS_TRIED).map((column) => {
      const others = columns.filter((other) => other.role !== role && other !== column);
      return { ...column, role, mended: failing - failures([...others, { ...column, role }]) };
    }),
  );
  const best = trials.sort((a, b) => b.mended - a.mended).at(0);
  if (!best || best.mended < needed) return [];
  const { role, heading, number } = best;
  return [problem("better-column", { role, heading: excerpt(heading), column: number })];
}

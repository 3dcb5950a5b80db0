import { abridge, failure, noteOn, problem } from "../file-problem.js";
import { firstOf, type Listing } from "../packed-list.js";
import { isAddress } from "./email.js";
import { suggestBetterColumn } from "./better-columns.js";
import { assignColumns } from "./columns.js";
import { readTable } from "./formats.js";
import { hasAddress, splitAtHeader } from "./header.js";
import { meaningOf } from "./headings.js";
import { checkSize } from "./limits.js";
import { VoterListError, type ListOptions, type VoterList } from "./list.js";
import { readRows } from "./rows.js";
import { filledCells, widthOf, type Row, type Table } from "./table.js";

/** The recipients of a mail, pasted as one line, become a row each. */
function splitRecipients({ rows, headings }: Table): Listing<Row> {
  if (rows.length !== 1 || headings) return rows;
  const [row] = firstOf(rows, 1);
  const cells = filledCells(row);
  const isList = new Set(cells).size > 1 && cells.every(isAddress);
  return isList ? cells.map((cell) => ({ line: row.line, cells: [cell] })) : rows;
}

/** Throws a VoterListError or an EncodingError if the file as a whole is unusable. A bad row is one of the list's `problems`. */
export async function readVoterList(bytes: Uint8Array, options: ListOptions = {}): Promise<VoterList> {
  const table = await readTable(bytes, options);
  const rows = splitRecipients(table);
  checkSize({ rows: rows.length, columns: widthOf(rows) });
  const { above, header } = splitAtHeader(rows, table.headings ? 0 : options.header);
  const headings = table.headings ?? header?.cells ?? [];
  // Lists that were joined, or printed in pages, have their header more than once.
  const isRepeat = ({ cells }: Row): boolean =>
    header !== undefined && headings.every((heading, i) => heading === (cells[i] ?? ""));
  const start = above.length + (header ? 1 : 0);
  function* readEntries(onRepeat?: (line: number) => void): Iterable<Row> {
    let index = 0;
    for (const row of rows) {
      if (index++ < start) continue;
      if (isRepeat(row)) onRepeat?.(row.line);
      else yield row;
    }
  }
  const repeats: number[] = [];
  const entriesWidth = widthOf(readEntries((line) => repeats.push(line)));
  const count = rows.length - start - repeats.length;
  if (count === 0) throw new VoterListError(header ? "only-a-header" : "empty-list");

  // What may be a voter is never passed over as a title, unless the officer has named the header's line.
  const isStray = (row: Row): boolean =>
    options.header === undefined &&
    (row.problem !== undefined || (hasAddress(row) && 2 * filledCells(row).length > filledCells(header ?? row).length));
  const misplaced = failure("voter-above-header", { header: header?.line ?? 0 });
  const strays = above.filter(isStray).map((row) => ({ ...misplaced, ...row }));
  const titles = above.filter((row) => !isStray(row));

  // In a text, a value past the last heading means a stray delimiter. In a sheet it is a column without a heading.
  const widest = header && table.source.format === "text" ? 0 : entriesWidth;
  const { columns, extra, width, notes } = assignColumns(
    headings,
    readEntries(),
    Math.max(headings.length, widest),
    options.columns,
  );
  const body = {
    *[Symbol.iterator]() {
      yield* strays;
      yield* readEntries();
    },
  };
  const found = readRows(body, columns, width, extra);
  const isHeaderUnknown = header && options.header === undefined && !headings.some((heading) => meaningOf(heading));
  return {
    ...found,
    notes: [
      ...table.notes,
      ...(rows === table.rows ? [] : [problem("row-of-addresses")]),
      ...noteOn(
        titles.map(({ line }) => line),
        "titles-skipped",
        { names: abridge(titles.map((row) => filledCells(row).join(" "))).names },
      ),
      ...(isHeaderUnknown ? [problem("unknown-header", { line: header.line })] : []),
      ...noteOn(repeats, "repeated-header"),
      ...notes,
      ...found.notes,
      ...suggestBetterColumn(readEntries(), columns, width),
    ],
    rows: strays.length + count,
    reading: { ...table.source, header: header?.line ?? 0, columns },
  };
}

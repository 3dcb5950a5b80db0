import { isAddress } from "./address.js";
import { betterColumnNotes } from "./better-columns.js";
import { columnsOf } from "./columns.js";
import { tableOf } from "./formats.js";
import { hasAddress, splitAtHeader } from "./header.js";
import { meaningOf } from "./headings.js";
import { checkSize } from "./limits.js";
import { VoterListError, type ListOptions, type VoterList } from "./list.js";
import { votersOf } from "./rows.js";
import { filledCells, widthOf, type Row, type Table } from "./table.js";
import { listed, noteOn, quoted } from "./wording.js";

/** The recipients of a mail, pasted as one line, become a row each. */
function unfolded({ rows, headings }: Table): readonly Row[] {
  if (rows.length !== 1 || headings) return rows;
  const cells = filledCells(rows[0]);
  const isList = new Set(cells).size > 1 && cells.every(isAddress);
  return isList ? cells.map((cell) => ({ line: rows[0].line, cells: [cell] })) : rows;
}

/** Throws a VoterListError if the file as a whole is unusable. A bad row is one of the list's `problems`. */
export async function readVoterList(bytes: Uint8Array, options: ListOptions = {}): Promise<VoterList> {
  const table = await tableOf(bytes, options);
  const rows = unfolded(table);
  checkSize({ rows: rows.length, columns: widthOf(rows) });
  const { above, header, body } = splitAtHeader(rows, table.headings ? 0 : options.header);
  const headings = table.headings ?? header?.cells ?? [];
  // Lists that were joined, or printed in pages, have their header more than once.
  const isRepeat = ({ cells }: Row): boolean =>
    header !== undefined && headings.every((heading, i) => heading === (cells[i] ?? ""));
  const entries = body.filter((row) => !isRepeat(row));
  if (entries.length === 0)
    throw new VoterListError(header ? "There are no voters below the header." : "The list is empty.");

  // What may be a voter is never passed over as a title, unless the officer has named the header's line.
  const isStray = (row: Row): boolean =>
    options.header === undefined &&
    (row.flaw !== undefined || (hasAddress(row) && 2 * filledCells(row).length > filledCells(header ?? row).length));
  const flaw = `This looks like a voter, but is above the header. Move it, or skip it with --header ${header?.line ?? 0}`;
  const strays = above.filter(isStray).map((row) => ({ flaw, ...row }));
  const titles = above
    .filter((row) => !isStray(row))
    .map((row) => `line ${row.line} ${quoted(filledCells(row).join(" "))}`);

  // A sheet's cells cannot slip, so there a value past the last heading is a column without one.
  const widest = header && table.source.format === "text" ? 0 : widthOf(entries);
  const { columns, extra, width, notes } = columnsOf(
    headings,
    entries,
    Math.max(headings.length, widest),
    options.columns,
  );
  const found = votersOf([...strays, ...entries], columns, width, extra);
  return {
    ...found,
    notes: [
      ...table.notes,
      ...(rows === table.rows ? [] : ["The list is one row of addresses, and each was taken for a voter."]),
      ...(titles.length > 0 ? [`Passed over as a title: ${listed(titles)}.`] : []),
      ...(header && options.header === undefined && !headings.some((heading) => meaningOf(heading))
        ? [`Line ${header.line} was taken for a header in unknown words. If it is a voter, add --header 0.`]
        : []),
      ...noteOn(body.filter(isRepeat), "Passed over as a repeat of the header"),
      ...notes,
      ...found.notes,
      ...betterColumnNotes(entries, columns, width),
    ],
    rows: strays.length + entries.length,
    reading: { ...table.source, header: header?.line ?? 0, columns },
  };
}

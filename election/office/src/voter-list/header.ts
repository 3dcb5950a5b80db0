/** Where a table's voters begin. */
import { firstOf, type Listing } from "../packed-list.js";
import { isAddress } from "./email.js";
import { meaningOf } from "./headings.js";
import { VoterListError } from "./list.js";
import { cellOf, filledCells, SAMPLE_ROWS, type Row } from "./table.js";

const MAX_TITLE_ROWS = 30;

export const hasAddress = ({ cells }: Row): boolean => cells.some(isAddress);
const hasAtSign = ({ cells }: Row): boolean => cells.some((cell) => cell.includes("@"));

/** One known word could also be a title like "Members", or a voter's login or surname. */
function isHeaderByOneWord(top: readonly Row[], at: number): boolean {
  const widths = top.map((row) => filledCells(row).length);
  const below = widths.slice(at + 1);
  if (widths[at] === 1 && 2 * below.filter((width) => width > 1).length > below.length) return false;
  return top.slice(0, at).every((row, i) => {
    const [first = ""] = filledCells(row);
    return !hasAddress(row) && (widths[i] < widths[at] || first.includes(" ") || meaningOf(first));
  });
}

/** The row near the top with the most known headings. */
export function findHeader(rows: readonly Row[]): Row | undefined {
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  const candidates = top.flatMap((row, at) => {
    // A row that begins with a number is a voter, even if the names are also headings, as in "7, Mel, Lang".
    if (row.problem || hasAddress(row) || /^\d+$/.test(filledCells(row)[0])) return [];
    const meanings = new Set(row.cells.flatMap((cell) => meaningOf(cell)?.meaning ?? []));
    if (meanings.size === 0 || (meanings.size === 1 && !isHeaderByOneWord(top, at))) return [];
    return [{ row, score: meanings.size - (meanings.has("person") ? 0.5 : 0) }];
  });
  return candidates.sort((a, b) => b.score - a.score).at(0)?.row;
}

/** A header in unknown words: just above the first address, with a word where the addresses are and no digit. */
function findUnknownHeader(rows: readonly Row[]): Row | undefined {
  const first = rows.slice(0, MAX_TITLE_ROWS + 1).findIndex(hasAtSign);
  if (first < 1 || !hasAddress(rows[first])) return undefined;
  const row = rows[first - 1];
  const aboveAddress = cellOf(row, rows[first].cells.findIndex(isAddress));
  const isWide = filledCells(row).length > 1 || filledCells(rows[first]).length === 1;
  return isWide && /^[\p{L}\p{M} -]+$/u.test(aboveAddress) && !/\d/.test(row.cells.join("")) ? row : undefined;
}

const isTitle = (text: string): boolean =>
  /[ :]|(?:list[ae]?|verzeichnis)$/i.test(text) || meaningOf(text)?.meaning === "person";

/** Without a header, a title is a lone phrase at the top of a list whose other rows are unlike it. */
function countTitles(rows: readonly Row[]): number {
  const isLone = (row: Row): boolean => filledCells(row).length === 1 && !hasAtSign(row) && !row.problem;
  const count = rows.slice(0, MAX_TITLE_ROWS + 1).findIndex((row) => !isLone(row) || !isTitle(filledCells(row)[0]));
  return count > 0 && rows.slice(count, SAMPLE_ROWS).some((row) => !isLone(row)) ? count : 0;
}

/**
 * Gives the rows above the header, and the header. The rest is the body. `line` is the officer's choice of the header's line,
 * or 0 for no header. Without it, the header is guessed.
 */
export function splitAtHeader(rows: Listing<Row>, line?: number): { above: Row[]; header?: Row } {
  if (line === 0) return { above: [] };
  if (line === undefined) {
    const top = firstOf(rows, SAMPLE_ROWS);
    const header = findHeader(top) ?? findUnknownHeader(top);
    return { above: top.slice(0, header ? top.indexOf(header) : countTitles(top)), header };
  }
  let count = 0;
  for (const header of rows) {
    if (header.line === line) return { above: firstOf(rows, count), header };
    count++;
  }
  throw new VoterListError("no-row-at-header", { line });
}

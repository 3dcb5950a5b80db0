/** What every format is turned into before anything asks what its columns mean. */
import type { InputProblem, Note } from "../file-problem.js";
import type { Listing } from "../packed-list.js";
import type { Reading } from "./list.js";

export interface MergedCell {
  /** Like `C2:C3`. */
  readonly range: string;
  /** The line of the cell that holds the value. */
  readonly line: number;
}

export interface Row {
  readonly line: number;
  /** The cells are tidied. At least one is filled, unless the row has a problem. */
  readonly cells: readonly string[];
  /** Why the row could not be taken apart. */
  readonly problem?: InputProblem;
  /** For each column, the merged cell that covers it with another cell's value. */
  readonly under?: readonly (MergedCell | undefined)[];
}

export interface Table {
  readonly source: Omit<Reading, "header" | "columns">;
  readonly rows: Listing<Row>;
  /** Given if the format itself names the columns, as JSON does. */
  readonly headings?: readonly string[];
  readonly notes: readonly Note[];
}

/** How many rows a guess looks at. */
export const SAMPLE_ROWS = 1000;

/** The zero-width joiners are not among these, since Persian and Indic names need them. */
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff\p{Bidi_Control}]/gu;
const PLAIN = /^(?:[!-~]+(?: [!-~]+)*)?$/;

/** Makes a text one line, with single ordinary spaces and nothing invisible. */
export const tidy = (text: string): string =>
  text.length < 1000 && PLAIN.test(text)
    ? text
    : text
        .replace(INVISIBLE, "")
        .replace(/[\s\p{Cc}]+/gu, " ")
        .trim()
        .normalize();

export const cellOf = ({ cells }: Row, column: number | undefined): string => cells[column ?? -1] ?? "";
export const filledCells = ({ cells }: Row): string[] => cells.filter(Boolean);

export function widthOf(rows: Iterable<Row>): number {
  let width = 0;
  for (const { cells } of rows) width = Math.max(width, cells.length);
  return width;
}

/** Whether at least half of the values pass, and so at least one. */
export const mostly = (values: readonly string[], test: (value: string) => boolean): boolean =>
  values.length > 0 && 2 * values.filter(test).length >= values.length;

/** The first values of each column, however far down they are. */
export function sampleColumns(rows: Iterable<Row>, width: number): string[][] {
  const samples = Array.from({ length: width }, (): string[] => []);
  let full = 0;
  for (const row of rows) {
    for (const [column, values] of samples.entries())
      if (values.length < SAMPLE_ROWS && cellOf(row, column) && values.push(cellOf(row, column)) === SAMPLE_ROWS)
        full++;
    if (full === width) break;
  }
  return samples;
}

/** How many of the items have each key. */
export function countBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of items.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

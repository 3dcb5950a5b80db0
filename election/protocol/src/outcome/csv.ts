import { stringify } from "csv-stringify/browser/esm/sync";

export type Cells = readonly (string | number)[];

/** A stranger's text must not break a line or turn the cells beside it around. */
const harmless = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, " ").trim();

/** A table for a spreadsheet, as wide as its first row. A cell that would run as a formula gets an apostrophe. */
export function csvOf(rows: readonly Cells[]): string {
  const cells = rows.map((row) =>
    rows[0].map((_, i) => row.at(i) ?? "").map((cell) => (typeof cell === "string" ? harmless(cell) : cell)),
  );
  // Some spreadsheets split at semicolons, and a formula could begin there. Without the mark, they misread names that are not ASCII.
  return `\ufeff${stringify(cells, { escape_formulas: true, record_delimiter: "windows", quoted_match: /;/ })}`;
}

import { CsvError, parse } from "csv-parse/sync";
import { isAddress } from "./address.js";
import { meaningOf } from "./headings.js";
import { checkSize, lineTooLong, MAX_LINE_LENGTH } from "./limits.js";
import { VoterListError } from "./list.js";
import { tidy, type Row } from "./table.js";
import { noteOn } from "./wording.js";

const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLE_LENGTH = 20_000;
/** Excel's way of naming the delimiter. Once saved again, the line is quoted or padded with empty cells. */
const SEP_LINE = /^"?sep=(.)"?[,;\t ]*(?=\n)/i;
/** A list that is copied from a page of Markdown brings this along. */
const FENCE = /^```\w* *$/gm;

const recordsOf = (text: string, delimiter: string): string[][] =>
  parse(text, { delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, ltrim: true });

/** Undoes the quotes before a stray space, and the ways in which exports keep a spreadsheet from changing a value. */
const valueOf = (cell: string): string =>
  tidy(cell.replace(/^"(.*)"\s+$/s, "$1"))
    .replace(/^="(.*)"$/, "$1")
    .replace(/^'(?=[=+@-]|\d+$)/, "");

/** The one that lays bare the most addresses and headings, or else gives the most rows of one length. */
function guessDelimiter(text: string): string {
  const lines = text
    .trimStart()
    .slice(0, SAMPLE_LENGTH)
    // What is inside quotes separates nothing.
    .replace(/"([^"]*)"/g, (_, inside: string) => inside.replace(/[,;\t|\n]/g, " "))
    .split("\n");
  const scores = DELIMITERS.map((delimiter) => {
    const records = lines.map((line) => line.split(delimiter));
    // Headings match whatever their punctuation, so a line that this delimiter leaves whole proves nothing.
    const split = records.filter((cells) => cells.length > 1);
    const addresses = records.flat().filter((cell) => isAddress(valueOf(cell))).length;
    const headings = split.flat().filter((cell) => meaningOf(cell)).length;
    const lengths = new Map<number, number>();
    for (const { length } of split) lengths.set(length, (lengths.get(length) ?? 0) + 1);
    return { delimiter, known: addresses + headings, even: Math.max(0, ...lengths.values()) };
  });
  return scores.sort((a, b) => b.known - a.known || b.even - a.even)[0].delimiter;
}

/** Refuses what is too large before the parser spends time and memory on it. */
function checkLines(text: string, delimiter: string): void {
  let [rows, cells] = [0, 0];
  let next = text.indexOf(delimiter);
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
    if (end - start > MAX_LINE_LENGTH) throw lineTooLong(line);
    for (; next >= 0 && next < end; next = text.indexOf(delimiter, next + 1)) cells++;
    if (end > start) rows++;
    // Every other line may be empty, as in files whose line ends were converted twice.
    checkSize({ rows: Math.max(rows, line / 2), cells: cells + rows });
    start = end + 1;
  }
}

/** A stray quotation mark pulls the rows below into one cell, where their voters would vanish. */
const swallowsRows = (cell: string, delimiter: string): boolean =>
  cell.includes("\n") &&
  (cell.startsWith('"') || cell.split("\n").some((line) => line.includes("@") && line.includes(delimiter)));

function rowsOf(records: readonly string[][], delimiter: string): { rows: Row[]; tall: Row[]; nextLine: number } {
  const tall: Row[] = [];
  const rows: Row[] = [];
  let nextLine = 1;
  for (const record of records) {
    const line = nextLine;
    nextLine += record.reduce((lines, cell) => lines + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 1);
    const cells = record.map(valueOf);
    if (nextLine > line + 1 && record.some((cell) => swallowsRows(cell, delimiter))) {
      const flaw = `A quotation mark joins lines ${line} to ${nextLine - 1} into one row. Remove it, or close it`;
      rows.push({ line, cells, flaw });
    } else if (cells.some(Boolean)) {
      rows.push({ line, cells });
      if (record.some((cell) => cell.includes("\n") && cell.includes(delimiter))) tall.push({ line, cells });
    }
  }
  return { rows, tall, nextLine };
}

export function readDelimited(whole: string, chosen?: string): { rows: Row[]; delimiter: string; notes: string[] } {
  const text = whole.replace(SEP_LINE, "").replace(FENCE, "");
  const delimiter = chosen ?? SEP_LINE.exec(whole)?.[1] ?? guessDelimiter(text);
  if (!/^[^"\r\n]$/.test(delimiter)) throw new VoterListError("A delimiter is one character, and no quotation mark.");
  checkLines(text, delimiter);
  try {
    const { rows, tall } = rowsOf(recordsOf(text, delimiter), delimiter);
    return { rows, delimiter, notes: noteOn(tall, "Quotation marks make one row of several lines") };
  } catch (error) {
    if (!(error instanceof CsvError) || error.code !== "CSV_QUOTE_NOT_CLOSED") throw error;
    // The parser has reached the end of the file. The row at fault is the one after those that it finished.
    const { nextLine } = rowsOf(recordsOf(`${text}"`, delimiter).slice(0, -1), delimiter);
    throw new VoterListError(`A quotation mark opens in line ${nextLine} and never closes. Remove it, or close it.`);
  }
}

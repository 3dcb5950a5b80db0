import { pipeline } from "node:stream/promises";
import { CsvError, parse } from "csv-parse";
import { failure, noteOn, type Note } from "../file-problem.js";
import { firstOf, PackedList, type Listing } from "../packed-list.js";
import { isAddress } from "./email.js";
import { meaningOf } from "./headings.js";
import { checkSize, lineTooLong, MAX_LINE_LENGTH } from "./limits.js";
import { VoterListError } from "./list.js";
import { countBy, tidy, type Row } from "./table.js";

const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLE_LENGTH = 20_000;
/** Excel's way of naming the delimiter. Once saved again, the line is quoted or padded with empty cells. */
const SEP_LINE = /^"?sep=(.)"?[,;\t ]*(?=\n)/i;
/** A list that is copied from a page of Markdown may still have its code fence. */
const FENCE = /^```\w* *$/gm;

/** Undoes the quotes before a stray space, and the ways in which exports keep a spreadsheet from changing a value. */
const cleanCell = (cell: string): string =>
  tidy(cell.replace(/^"(.*)"\s+$/s, "$1"))
    .replace(/^="(.*)"$/, "$1")
    .replace(/^'(?=[=+@-]|\d+$)/, "");

/** Picks the delimiter that gives the most addresses and known headings, or else the most rows of one length. */
function guessDelimiter(pieces: Iterable<string>): string {
  let text = "";
  for (const piece of pieces) if ((text = (text + piece).trimStart()).length >= SAMPLE_LENGTH) break;
  const lines = text
    .slice(0, SAMPLE_LENGTH)
    // What is inside quotes separates nothing.
    .replace(/"([^"]*)"/g, (_, inside: string) => inside.replace(/[,;\t|\n]/g, " "))
    .split("\n");
  const scores = DELIMITERS.map((delimiter) => {
    const records = lines.map((line) => line.split(delimiter));
    // Headings match whatever their punctuation, so a line that this delimiter leaves whole proves nothing.
    const split = records.filter((cells) => cells.length > 1);
    const addresses = records.flat().filter((cell) => isAddress(cleanCell(cell))).length;
    const headings = split.flat().filter((cell) => meaningOf(cell)).length;
    const lengths = countBy(split, ({ length }) => length);
    return { delimiter, known: addresses + headings, even: Math.max(0, ...lengths.values()) };
  });
  return scores.sort((a, b) => b.known - a.known || b.even - a.even)[0].delimiter;
}

/** Refuses what is too large before the parser spends time and memory on it. */
function checkLines(pieces: Iterable<string>, delimiter: string): void {
  let [line, rows, cells] = [1, 0, 0];
  for (const text of pieces) {
    let next = text.indexOf(delimiter);
    for (let start = 0; start < text.length; line++) {
      const end = (text.indexOf("\n", start) + 1 || text.length + 1) - 1;
      if (end - start > MAX_LINE_LENGTH) throw lineTooLong(line);
      for (; next >= 0 && next < end; next = text.indexOf(delimiter, next + 1)) cells++;
      if (end > start) rows++;
      // Every other line may be empty, as in files whose line ends were converted twice.
      checkSize({ rows: Math.max(rows, line / 2), cells: cells + rows });
      start = end + 1;
    }
  }
}

/** A stray quotation mark pulls the rows below into one cell, where their voters would vanish. */
const swallowsRows = (cell: string, delimiter: string): boolean =>
  cell.includes("\n") &&
  (cell.startsWith('"') || cell.split("\n").some((line) => line.includes("@") && line.includes(delimiter)));

async function parseRows(pieces: Iterable<string>, delimiter: string): Promise<{ rows: Listing<Row>; notes: Note[] }> {
  const multiline: number[] = [];
  const rows = new PackedList<Row>();
  let nextLine = 1;
  function take(record: string[]): undefined {
    const line = nextLine;
    nextLine += record.reduce((lines, cell) => lines + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 1);
    const cells = record.map(cleanCell);
    if (nextLine > line + 1 && record.some((cell) => swallowsRows(cell, delimiter))) {
      rows.push({ line, cells, ...failure("rows-joined-by-quote", { first: line, last: nextLine - 1 }) });
    } else if (cells.some(Boolean)) {
      rows.push({ line, cells });
      if (record.some((cell) => cell.includes("\n") && cell.includes(delimiter))) multiline.push(line);
    }
  }
  const options = { delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, ltrim: true };
  await pipeline(pieces, parse({ ...options, on_record: take })).catch((error: unknown) => {
    if (!(error instanceof CsvError) || error.code !== "CSV_QUOTE_NOT_CLOSED") throw error;
    // The parser has reached the end of the file. The row at fault is the one after those that it finished.
    throw new VoterListError("unclosed-quote", { line: nextLine });
  });
  return { rows, notes: noteOn(multiline, "multiline-rows") };
}

/** `file` gives the text in pieces of whole lines, and is read several times. */
export async function readDelimited(
  file: Iterable<string>,
  chosen?: string,
): Promise<{ rows: Listing<Row>; delimiter: string; notes: Note[] }> {
  function* readPieces(): Iterable<string> {
    let count = 0;
    for (const piece of file) yield (count++ === 0 ? piece.replace(SEP_LINE, "") : piece).replace(FENCE, "");
  }
  const delimiter = chosen ?? SEP_LINE.exec(firstOf(file, 1)[0])?.[1] ?? guessDelimiter(readPieces());
  if (!/^[^"\r\n]$/.test(delimiter)) throw new VoterListError("bad-delimiter");
  checkLines(readPieces(), delimiter);
  return { ...(await parseRows(readPieces(), delimiter)), delimiter };
}

import type { Delimiter, Line } from "./lines.js";
import { type BltNote, BltRefusal } from "./problems.js";

const CELL_END = String.raw`(?=\s*(?:$|[,;\t])|\s+["“])`;
/** As CSV writes it, with the quotation marks inside doubled. */
const STRICTLY_QUOTED = new RegExp(`^"((?:[^"]|"")*)"${CELL_END}`);
const LOOSELY_QUOTED = new RegExp(`^["“„](.*?)["”“]${CELL_END}`);

/** The first cell of a text, and how many characters it takes. */
function firstCellOf(text: string, delimiter: Delimiter): [cell: string, length: number] {
  const strict = STRICTLY_QUOTED.exec(text);
  if (strict) return [strict[1].replaceAll('""', '"'), strict[0].length];
  const loose = LOOSELY_QUOTED.exec(text);
  if (loose) return [loose[1].replaceAll('\\"', '"'), loose[0].length];
  // "Smith, John" is one name even among commas.
  const end = text.search(delimiter === "," ? /\t|,(?! )/ : delimiter === ";" ? /[\t;]/ : /\t/);
  return end < 0 ? [text, text.length] : [text.slice(0, end), end];
}

function cellsOf({ text }: Line, delimiter: Delimiter): string[] {
  const cells: string[] = [];
  for (let rest = text; (rest = rest.replace(/^[\s,;]+/, "")) !== "";) {
    const [cell, length] = firstCellOf(rest, delimiter);
    cells.push(cell.trim());
    rest = rest.slice(length);
  }
  return cells;
}

/** Whether a second cell in a line is the candidate's party, and not the next candidate. */
function isOneInEachLine(rows: readonly (readonly string[])[], candidates: number): boolean {
  if (rows.length < candidates) return false;
  const { length } = rows[0];
  if (length === 2 && rows.length > candidates) return true;
  return length < candidates || (candidates > 1 && rows.slice(0, candidates).every((row) => row.length === length));
}

/** Results go by name, so candidates who share one get their party or their number as well. */
function toldApart(rows: readonly (readonly string[])[], notes: BltNote[]): string[] {
  const given = rows.map(([name], option) => name || `#${option + 1}`);
  const isShared = (names: readonly string[], at: number): boolean =>
    names.indexOf(names[at]) !== names.lastIndexOf(names[at]);
  let names = given.map((name, at) => (isShared(given, at) && rows[at][1] ? `${name} (${rows[at][1]})` : name));
  while (new Set(names).size < names.length)
    names = names.map((name, at, all) => (isShared(all, at) ? `${name} (#${at + 1})` : name));
  const changed = names.filter((name, at) => name !== given[at]);
  if (changed.length > 0) notes.push({ code: "same-names", params: { names: changed } });
  return names;
}

/** Reads the lines after the ballots' end, which is in line `end`. Whatever follows the title is left alone. */
export function readNames(
  after: readonly Line[],
  { candidates, delimiter, end }: { candidates: number; delimiter: Delimiter; end: number },
  notes: BltNote[],
): { names: string[]; title: string } {
  const lines = after.slice(0, candidates + 1);
  const cells = lines.map((line) => cellsOf(line, delimiter));
  const isByLine = isOneInEachLine(cells, candidates);
  let rows = isByLine ? cells : cells.flat().map((cell) => [cell]);
  for (const { number: line, text } of lines.slice(0, candidates)) {
    // A stray 0 among the ballots would otherwise drop all later ones without a word.
    if (/^[\s,;]*(?:\([^)]*\))?[\s,;]*\d[\d\s,;=.-]*$/.test(text) && /\d[\s,;]+0[\s,;]*$|^0[\s,;]*$/.test(text))
      throw new BltRefusal({ code: "ballot-among-names", params: { line } });
    if (/^\s*"[^"”]*$/.test(text)) throw new BltRefusal({ code: "unclosed-quote", params: { line } });
  }
  if (rows.length < candidates)
    throw new BltRefusal({ code: "missing-names", params: { line: end, found: rows.length, candidates } });

  // A spreadsheet that has kept the file's quotation marks as text adds its own.
  const isQuoted = (cell: string): boolean => /^".*"$/.test(cell);
  if (rows.every(([name]) => isQuoted(name)))
    rows = rows.map((row) => row.map((cell) => (isQuoted(cell) ? cell.slice(1, -1) : cell)));
  const names = toldApart(rows.slice(0, candidates), notes);
  // If a name is missing, the title has taken its place.
  if (rows.length === candidates) notes.push({ code: "no-title", params: { name: names[candidates - 1] } });
  const title = rows.at(candidates)?.[0] ?? "";
  // With one name too many, every later number would stand for the wrong candidate.
  if (rows.length > candidates + 1 || after.length > lines.length)
    notes.push({ code: "text-after-title", params: { name: names[candidates - 1], title } });
  return { names, title };
}

/** From a file's bytes to the one table that holds its voters. A file is known by its content, never by its name. */
import { abridge, excerpt, problem } from "../file-problem.js";
import { firstOf } from "../packed-list.js";
import { decodePieces, detectEncoding, findEncodingGuessIn } from "../text-encodings.js";
import { readDelimited } from "./delimited.js";
import { findHeader, hasAddress } from "./header.js";
import { looksLikeJson, readJson, stripComments } from "./json.js";
import { checkLongestLine, MAX_LIST_BYTES } from "./limits.js";
import { VoterListError, type ListOptions } from "./list.js";
import { filledCells, SAMPLE_ROWS, type Table } from "./table.js";
import type { Sheet } from "./xlsx.js";

const MARKUP = /^\s*(?:<(?:\?xml|!doctype|html|table|meta)\b|\{\\rtf|BEGIN:VCARD)/i;
/** How much of a text tells what it is. */
const HEAD_LENGTH = 2 ** 19;

const namesOf = (sheets: readonly { name: string }[]): ReturnType<typeof abridge> =>
  abridge(sheets.map(({ name }) => name));

function holdsVoters({ rows }: Table): boolean {
  const sample = firstOf(rows, SAMPLE_ROWS);
  const header = findHeader(sample);
  if (header && filledCells(header).length > 1) return sample.indexOf(header) < rows.length - 1;
  // A cover sheet has an address or so among other lines.
  return 2 * sample.filter(hasAddress).length > sample.length - (header ? 2 : 0);
}

function chooseSheet(sheets: readonly Sheet[], wanted: string | undefined): Table {
  if (wanted !== undefined) {
    const sheet =
      sheets.find(({ name }) => name.toLowerCase() === wanted.trim().toLowerCase()) ??
      sheets.find((_, i) => String(i + 1) === wanted);
    if (!sheet) throw new VoterListError("unknown-sheet", { sheet: excerpt(wanted), ...namesOf(sheets) });
    return sheet.read();
  }
  const filled = sheets
    .filter(({ hidden }) => !hidden)
    .map(({ name, read }) => ({ name, table: read() }))
    .filter(({ table }) => table.rows.length > 0);
  const lists = filled.filter(({ table }) => holdsVoters(table));
  const candidates = lists.length > 0 ? lists : filled;
  if (candidates.length === 0) throw new VoterListError("empty-workbook");
  if (candidates.length > 1) throw new VoterListError("several-sheets", namesOf(candidates));
  const [{ name, table }] = candidates;
  const others = [...filled, ...sheets.filter(({ hidden }) => hidden)].filter((other) => other.name !== name);
  const note = problem("other-sheets", { sheet: excerpt(name), ...namesOf(others) });
  return others.length > 0 ? { ...table, notes: [note, ...table.notes] } : table;
}

async function readText(bytes: Uint8Array, options: ListOptions): Promise<Table> {
  const encoding = options.encoding?.toLowerCase() ?? detectEncoding(bytes);
  // Decoding the file again for each pass keeps its whole text out of memory.
  const pieces = { [Symbol.iterator]: () => decodePieces(bytes, encoding)[Symbol.iterator]() };
  let [head, isElectionFile] = ["", false];
  for (const piece of pieces) {
    if (head.length < HEAD_LENGTH) head = (head + piece).trimStart();
    isElectionFile ||= /^contests:/m.test(piece);
  }
  if (MARKUP.test(head)) throw new VoterListError("unsupported-format", { format: "markup" });
  if (isElectionFile) throw new VoterListError("election-file-as-list");
  const guess = options.encoding === undefined ? findEncodingGuessIn(pieces, encoding) : undefined;
  const guessed = guess ? [guess] : [];
  if (looksLikeJson(stripComments(head))) {
    const json = Array.from(pieces, stripComments).join("");
    return { source: { format: "json", encoding }, ...readJson(json), notes: guessed };
  }
  const { rows, delimiter, notes } = await readDelimited(pieces, options.delimiter);
  return { source: { format: "text", encoding, delimiter }, rows, notes: [...guessed, ...notes] };
}

/** Throws a VoterListError, or an EncodingError if the bytes are not text. */
export async function readTable(bytes: Uint8Array, options: ListOptions): Promise<Table> {
  if (bytes.length > MAX_LIST_BYTES)
    throw new VoterListError("list-too-large", { mebibytes: MAX_LIST_BYTES / 2 ** 20 });
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === "PK\x03\x04") return chooseSheet((await import("./xlsx.js")).readSheets(bytes), options.sheet);
  if (start === "\xd0\xcf\x11\xe0") throw new VoterListError("unsupported-format", { format: "xls" });
  if (options.sheet !== undefined) throw new VoterListError("sheet-without-workbook");
  if (start === "%PDF") throw new VoterListError("unsupported-format", { format: "pdf" });
  checkLongestLine(bytes);
  return readText(bytes, options);
}

/** From a file's bytes to the one table that holds its voters. A file is known by its content, never by its name. */
import { decodeFile, describeGuess, EncodingError, type DecodedText } from "../text-encodings.js";
import { readDelimited } from "./delimited.js";
import { findHeader, hasAddress } from "./header.js";
import { looksLikeJson, readJson, withoutComments } from "./json.js";
import { checkLongestLine, MAX_LIST_BYTES } from "./limits.js";
import { VoterListError, type ListOptions } from "./list.js";
import { filledCells, SAMPLE_ROWS, type Table } from "./table.js";
import { listed, quoted } from "./wording.js";
import type { Sheet } from "./xlsx.js";

const SAVE_AGAIN = "Save the list as .xlsx or CSV";

function holdsVoters({ rows }: Table): boolean {
  const header = findHeader(rows);
  if (header && filledCells(header).length > 1) return header !== rows.at(-1);
  const sample = rows.slice(0, SAMPLE_ROWS);
  // A cover sheet has an address or so among other lines.
  return 2 * sample.filter(hasAddress).length > sample.length - (header ? 2 : 0);
}

function chooseSheet(sheets: readonly Sheet[], wanted: string | undefined): Table {
  const names = (some: readonly { name: string }[]): string => listed(some.map(({ name }) => quoted(name)));
  if (wanted !== undefined) {
    const sheet =
      sheets.find(({ name }) => name.toLowerCase() === wanted.trim().toLowerCase()) ??
      sheets.find((_, i) => String(i + 1) === wanted);
    if (!sheet) throw new VoterListError(`There is no sheet ${quoted(wanted)}. The sheets are ${names(sheets)}.`);
    return sheet.read();
  }
  const filled = sheets
    .filter(({ hidden }) => !hidden)
    .map(({ name, read }) => ({ name, table: read() }))
    .filter(({ table }) => table.rows.length > 0);
  const lists = filled.filter(({ table }) => holdsVoters(table));
  const candidates = lists.length > 0 ? lists : filled;
  if (candidates.length === 0) throw new VoterListError("The workbook's visible sheets are empty.");
  if (candidates.length > 1) {
    throw new VoterListError(`Several sheets could hold the voters: ${names(candidates)}. Choose one with --sheet.`);
  }
  const [{ name, table }] = candidates;
  const others = [...filled, ...sheets.filter(({ hidden }) => hidden)].filter((other) => other.name !== name);
  const note = `Only the sheet ${quoted(name)} was read, and not ${names(others)}. --sheet chooses another.`;
  return others.length > 0 ? { ...table, notes: [note, ...table.notes] } : table;
}

function textOf(bytes: Uint8Array, encoding: string | undefined): DecodedText {
  try {
    return decodeFile(bytes, encoding?.toLowerCase());
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    throw new VoterListError(
      `${error.message} ${SAVE_AGAIN} in UTF-8, or name its encoding, as in --encoding utf-16le, windows-1250 or macintosh.`,
    );
  }
}

export async function tableOf(bytes: Uint8Array, options: ListOptions): Promise<Table> {
  if (bytes.length > MAX_LIST_BYTES) {
    throw new VoterListError(`A voter list may have at most ${MAX_LIST_BYTES / 2 ** 20} MiB.`);
  }
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === "PK\x03\x04") return chooseSheet((await import("./xlsx.js")).sheetsOf(bytes), options.sheet);
  if (start === "\xd0\xcf\x11\xe0") {
    throw new VoterListError(`This is an old Excel file (.xls), or one with a password. ${SAVE_AGAIN}, without one.`);
  }
  if (options.sheet !== undefined) throw new VoterListError("--sheet is for xlsx files, and this is not one.");
  if (start === "%PDF") throw new VoterListError(`This is not a text file. ${SAVE_AGAIN}.`);
  checkLongestLine(bytes);
  const decoded = textOf(bytes, options.encoding);
  const { text, encoding } = decoded;
  if (/^\s*(?:<(?:\?xml|!doctype|html|table|meta)\b|\{\\rtf|BEGIN:VCARD)/i.test(text)) {
    throw new VoterListError(`This is a web page, XML, RTF or vCard, whatever its name. ${SAVE_AGAIN}.`);
  }
  if (/^contests:/m.test(text)) throw new VoterListError("This is an election file.");
  const guess = options.encoding === undefined ? describeGuess(decoded) : undefined;
  const advice = "If that is wrong, add --encoding NAME, such as windows-1252, windows-1250 or macintosh.";
  const guessed = guess ? [`${guess} ${advice}`] : [];
  const json = withoutComments(text);
  if (looksLikeJson(json)) return { source: { format: "json", encoding }, ...readJson(json), notes: guessed };
  const { rows, delimiter, notes } = readDelimited(text, options.delimiter);
  return { source: { format: "text", encoding, delimiter }, rows, notes: [...guessed, ...notes] };
}

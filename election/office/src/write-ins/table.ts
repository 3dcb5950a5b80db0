/** The spellings as a table that the officer edits in a spreadsheet (docs/write-ins.md, "The table"). */
import { candidatesOf, tidyName, type Contest } from "@ostrakon/protocol";
import { csvRow } from "../delivery/merge-file.js";
import { abridge, excerpt } from "../file-problem.js";
import { describeProblem, hasCode, OfficeError } from "../office-error.js";
import { fold } from "../voter-list/fold.js";
import { readTable } from "../voter-list/formats.js";
import { cellOf, tidy, type Row } from "../voter-list/table.js";
import { idKey } from "../voter-list/voter.js";
import type { CountAs, SpellingList, Ruling } from "./rulings.js";
import { suggestRulings } from "./suggestions.js";

export const MAX_MERGE_TABLE_BYTES = 2 ** 22;

const HEADINGS = ["contest", "written", "votes", "count as", "note"];
const VOID = /^void$/i;
/** What no spreadsheet takes for a formula, a number, a date or a truth value, and a reader not for the word `void`. */
const PLAIN = /^(?!(?:void|true|false|wahr|falsch|vrai|faux|verdadero|falso)$)\p{L}\P{N}*$/iu;

const protect = (text: string): string => (PLAIN.test(text) ? text : `'${text}`);
const unprotect = (cell: string): string => cell.replace(/^'/, "");

function cellFor(contest: Contest, countAs: CountAs | undefined): string {
  if (!countAs || "void" in countAs) return countAs ? "void" : "";
  if ("name" in countAs) return protect(countAs.name);
  const [name] = Object.values(contest.options.find(({ id }) => id === countAs.option)?.name ?? {});
  return protect(name);
}

/** The rows of a CSV file, with the suggestions filled in. Without its first mark, spreadsheets misread accents. */
export const writeMergeTable = (listings: readonly SpellingList[]): string[] => [
  `\ufeff${csvRow(HEADINGS)}`,
  ...listings.flatMap((listing) =>
    suggestRulings(listing).map(({ text, votes, suggestion, note }) => {
      const { contest } = listing;
      const countAs = cellFor(contest, suggestion);
      return csvRow([protect(contest.id), protect(text), votes, countAs, note ? describeProblem(note) : ""]);
    }),
  ),
];

interface Entry {
  readonly line: number;
  readonly contest: string;
  readonly written: string;
  readonly countAs: string;
}

function entriesIn(rows: readonly Row[]): Entry[] | undefined {
  const columnsOf = ({ cells }: Row): number[] =>
    ["contest", "written", "countas"].map((heading) => cells.map(fold).indexOf(heading));
  const header = rows.find((row) => !columnsOf(row).includes(-1));
  if (!header) return undefined;
  const below = rows.filter((row) => row.line > header.line && columnsOf(row).includes(-1));
  return below.map((row) => {
    if (row.problem) throw new OfficeError(row.problem);
    const [contest, written, countAs] = columnsOf(header).map((column) => cellOf(row, column));
    return { line: row.line, contest: unprotect(contest), written: unprotect(written), countAs };
  });
}

/** The delimiter is the one that gives the headings. Voters write the other rows, and could mislead a guess from those. */
async function readEntries(bytes: Uint8Array): Promise<Entry[]> {
  let unclosed: unknown;
  for (const delimiter of [",", ";", "\t", "|"]) {
    const table = await readTable(bytes, { delimiter }).catch((error: unknown) => {
      if (!hasCode(error, "unclosed-quote")) throw error;
      unclosed ??= error;
    });
    const entries = table && entriesIn([...table.rows]);
    if (entries) return entries;
  }
  throw unclosed instanceof OfficeError ? unclosed : new OfficeError("not-a-merge-table");
}

/** A cell names a listed option, or a spelling, or an option by its id, or else somebody under a new name. */
function readCountAs({ contest, spellings }: SpellingList, { line, countAs: cell }: Entry): CountAs {
  if (VOID.test(cell)) return { void: true };
  const typed = unprotect(cell);
  const options = candidatesOf(contest);
  const named = options.filter(({ name }) => Object.values(name).map(tidy).map(idKey).includes(idKey(typed)));
  const ids = named.map(({ id }) => id);
  if (ids.length === 1) return { option: ids[0] };
  if (ids.length > 1 && !ids.includes(typed)) throw new OfficeError("ambiguous-option", { line, ids });
  const name = spellings.find(({ text }) => tidy(text) === typed)?.text;
  const isId = options.some(({ id }) => id === typed);
  return isId && (name === undefined || ids.length > 0) ? { option: typed } : { name: name ?? tidyName(typed) };
}

/** Each spelling needs its row. Somebody who deletes one may mean to void it, and it would count. */
function readRulings(listing: SpellingList, entries: readonly Entry[]): Ruling[] {
  const contest = listing.contest.id;
  const unread = new Map(listing.spellings.map(({ text }) => [text, tidy(text)]));
  const rulings = entries.flatMap((entry) => {
    const { line, written, countAs } = entry;
    const [text] = [...unread].find(([, shown]) => shown === written) ?? [];
    if (text === undefined) {
      const isRepeat = listing.spellings.some((each) => tidy(each.text) === written);
      const params = { line, contest, text: excerpt(written) };
      throw isRepeat ? new OfficeError("row-repeated", params) : new OfficeError("row-not-listed", params);
    }
    unread.delete(text);
    return countAs === "" ? [] : { contest, text, countAs: readCountAs(listing, entry) };
  });
  if (unread.size > 0) throw new OfficeError("rows-missing", { contest, ...abridge([...unread.keys()]) });
  return rulings;
}

/** The contests that a table has rows for, and its rulings. The table may be a CSV file or a workbook. */
export async function readMergeTable(
  bytes: Uint8Array,
  listings: readonly SpellingList[],
): Promise<{ listings: SpellingList[]; rulings: Ruling[] }> {
  const entries = await readEntries(bytes);
  if (entries.length === 0) throw new OfficeError("not-a-merge-table");
  const isFor = ({ contest }: SpellingList, entry: Entry): boolean => idKey(contest.id) === idKey(entry.contest);
  const stray = entries.find((entry) => !listings.some((listing) => isFor(listing, entry)));
  const ids = listings.map(({ contest }) => contest.id);
  if (stray) throw new OfficeError("row-of-other-contest", { line: stray.line, text: excerpt(stray.contest), ids });
  const entriesOf = (listing: SpellingList): Entry[] => entries.filter((entry) => isFor(listing, entry));
  const covered = listings.filter((listing) => entriesOf(listing).length > 0);
  return { listings: covered, rulings: covered.flatMap((listing) => readRulings(listing, entriesOf(listing))) };
}

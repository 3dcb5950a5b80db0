import { readBallots, withoutId } from "./ballots.js";
import type { Blt } from "./file.js";
import { type Delimiter, delimiterOf, type Line, linesOf, wordsOf } from "./lines.js";
import { readNames } from "./names.js";
import { type BltNote, type BltProblem, BltRefusal, foundIn } from "./problems.js";
import { candidateIn, readDroopLine, readOwnSetting, type Settings, settingsFor } from "./settings.js";

export interface ReadBlt {
  readonly blt: Blt;
  /** The file says that its election draws no lot. Most files say nothing about ties. */
  readonly hasNoLot: boolean;
  readonly notes: readonly BltNote[];
}

/** Schulze's paths take the cube of this in steps. */
const MAX_CANDIDATES = 500;

const isWithdrawal = (word: string): boolean => /^[-−–]\d+$/.test(word);
/** Excel's hint at the delimiter. */
const isHint = ({ text }: Line): boolean => /^"?sep=/i.test(text);

function readHeader(
  { number: line, text }: Line,
  delimiter: Delimiter,
): [candidates: number, seats: number, ...string[]] {
  const [first = "", second = "", ...rest] = wordsOf(text, delimiter);
  const [candidates, seats] = [first, second].map((word) => (/^\d+$/.test(word) ? Number(word) : 0));
  if (candidates === 0 || seats === 0 || !rest.every(isWithdrawal))
    throw new BltRefusal({ code: "bad-header", params: foundIn(line, text.trim()) });
  if (Math.max(candidates, seats) > MAX_CANDIDATES) {
    const of = candidates > MAX_CANDIDATES ? "candidates" : "seats";
    throw new BltRefusal({ code: "past-limit", params: { line, of, limit: MAX_CANDIDATES } });
  }
  return [candidates, seats, ...rest];
}

function withdraw(settings: Settings, words: readonly string[], line: number): void {
  for (const word of words) settings.withdrawn.add(candidateIn(settings, word.slice(1), line));
}

/** Reads the lines of withdrawn candidates and of Droop's options, and gives the index of the first line after them. */
function readPreamble(lines: readonly Line[], delimiter: Delimiter, settings: Settings, notes: BltNote[]): number {
  for (const [at, line] of lines.entries()) {
    const words = wordsOf(line.text, delimiter);
    const isBallotWithId = wordsOf(withoutId(line.text), delimiter).at(-1) === "0";
    if (words.every(isWithdrawal)) withdraw(settings, words, line.number);
    else if (words[0].startsWith("[") && !isBallotWithId) readDroopLine(settings, line, notes);
    else return at;
  }
  return lines.length;
}

/** The 0 that ends the ballots. Quoted names may follow it in its line. */
const END = /^[\s,;]*(?:0|"0")(?:[\s,;]+(?:0|""|"0"))*(?:[\s,;]*$|\s+(?="\D))/;

/** In a spreadsheet, a ballot whose first cell is empty would give its first choice as its weight. */
function assertWeightsInColumn(header: Line, ballots: readonly Line[], delimiter: Delimiter): void {
  if (delimiter === " " || header.text.startsWith(delimiter)) return;
  const line = ballots.find(({ text }) => text.startsWith(delimiter))?.number;
  if (line !== undefined) throw new BltRefusal({ code: "missing-weight", params: { line } });
}

function read(text: string): ReadBlt {
  const { lines: all, settings: ownSettings } = linesOf(text);
  const filled = all.filter((line, at) => !(at === 0 && isHint(line)) && !/^(?:""[,;\t])+"*$/.test(line.text));
  if (filled.length === 0) throw new BltRefusal({ code: "empty-file", params: {} });
  const [header, lines] = [filled[0], filled.slice(1)];
  const delimiter = delimiterOf(header);
  const [candidates, seats, ...withdrawals] = readHeader(header, delimiter);
  const settings = settingsFor(candidates);
  const notes: BltNote[] = [];
  withdraw(settings, withdrawals, header.number);
  const start = readPreamble(lines, delimiter, settings, notes);
  for (const line of ownSettings) readOwnSetting(settings, line);

  const end = lines.findIndex((line) => END.test(line.text));
  const ballotLines = lines.slice(start, end < 0 ? undefined : end);
  assertWeightsInColumn(header, ballotLines, delimiter);
  const ballots = readBallots(ballotLines, delimiter, settings, notes);
  if (end < 0) throw new BltRefusal({ code: "unended-ballots", params: { line: (lines.at(-1) ?? header).number } });

  const { number } = lines[end];
  const rest = lines[end].text.replace(END, "");
  const after = [...(rest ? [{ number, text: rest }] : []), ...lines.slice(end + 1)];
  const { names, title } = readNames(after, { candidates, delimiter, end: number }, notes);
  const { reopen, lot } = settings;
  const withdrawn = [...settings.withdrawn].sort((a, b) => a - b);
  const blt = { title, names, seats, withdrawn, ballots, reopen, lot: lot === "none" ? undefined : lot };
  return { blt, hasNoLot: lot === "none", notes };
}

/** Reads a BLT file as programs write it and as people save it (docs/recounting.md). */
export function readBlt(text: string): ReadBlt | { readonly problem: BltProblem } {
  try {
    return read(text);
  } catch (error) {
    if (error instanceof BltRefusal) return { problem: error.problem };
    throw error;
  }
}

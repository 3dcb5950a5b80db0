import { indicesUpTo, MAX_BALLOTS } from "../rankings.js";
import type { RankedBallot } from "../seats.js";
import { type Delimiter, type Line, wordsOf } from "./lines.js";
import { type BltNote, BltRefusal, foundIn } from "./problems.js";
import { candidateIn, type Settings } from "./settings.js";

const BALLOT_ID = /^[\s,;"]*(?:\(([^)]*)\)|\[([^\]]*)\])"?/;

export const withoutId = (text: string): string => text.replace(BALLOT_ID, "");

function weightIn(word: string, line: number): number {
  // 1.000 may be a thousand, and 1.0 is not.
  if (/^\d+(?:[.,](?:00?|0{4,}))?$/.test(word)) return parseInt(word, 10);
  throw new BltRefusal({
    code: /^\d*[.,/]\d+$/.test(word) ? "fractional-weight" : "bad-weight",
    params: foundIn(line, word),
  });
}

/**
 * After an id OpenSTV writes the weight, which is 1, and Droop the first choice. So these are weights if all are 1, or if
 * one could not be a first choice.
 */
function haveIdsWeights(lines: readonly Line[], delimiter: Delimiter, { candidates }: Settings): boolean {
  let areAllOne = true;
  for (const { text } of lines) {
    if (!BALLOT_ID.test(text)) continue;
    const [first = "", ...rest] = wordsOf(withoutId(text), delimiter);
    if (Number(first) > candidates || (Number(first) > 0 && rest.includes(first))) return true;
    areAllOne &&= first === "1";
  }
  return areAllOne;
}

/** The first line with a ballot id. A ballot that stands in the file twice is refused. */
function findIds(lines: readonly Line[]): number | undefined {
  const lineOf = new Map<string, number>();
  for (const { number, text } of lines) {
    const id = BALLOT_ID.exec(text)?.slice(1).join("").trim();
    if (id === undefined) continue;
    const first = lineOf.get(id);
    if (first !== undefined) throw new BltRefusal({ code: "repeated-id", params: { ...foundIn(number, id), first } });
    lineOf.set(id, number);
  }
  return lineOf.values().next().value;
}

/** The words of a ballot before its 0. A spreadsheet may have filled the cells after it with more of them. */
function beforeZero(words: readonly string[], line: number): string[] {
  const end = words.indexOf("0");
  // BLT would let the ballot go on in the next line, but a forgotten 0 would then swallow that line's ballot.
  if (end < 0) throw new BltRefusal({ code: "unended-ballot", params: { line } });
  if (words.slice(end).some((word) => word !== "0"))
    throw new BltRefusal({ code: "text-after-ballot", params: foundIn(line, words.slice(end + 1).join(" ")) });
  return words.slice(0, end);
}

type Oddity = "empty-ballots" | "skipped-ranks" | "repeated-candidates";

/** Reads one ballot from each line. */
export function readBallots(
  lines: readonly Line[],
  delimiter: Delimiter,
  settings: Settings,
  notes: BltNote[],
): RankedBallot[] {
  const firstWithId = findIds(lines);
  const hasWeightAfterId = firstWithId !== undefined && haveIdsWeights(lines, delimiter, settings);
  if (firstWithId !== undefined)
    notes.push({ code: hasWeightAfterId ? "ids-with-weights" : "ids-without-weights", params: { line: firstWithId } });

  // An array of its own for each rank of each ballot would take most of the memory.
  const alone = indicesUpTo(settings.candidates).map((option) => [option]);
  const seenIn = new Int32Array(settings.candidates);
  const oddities = new Map<Oddity, { line: number; count: number }>();
  let total = 0;

  const ballots = lines.map(({ number: line, text }) => {
    const words = wordsOf(withoutId(text), delimiter);
    const weight = hasWeightAfterId || !BALLOT_ID.test(text) ? weightIn(words.shift() ?? "", line) : 1;
    if ((total += weight) > MAX_BALLOTS)
      throw new BltRefusal({ code: "past-limit", params: { line, of: "ballots", limit: MAX_BALLOTS } });

    const found = new Set<Oddity>();
    const ranks: number[][] = [];
    for (const word of beforeZero(words, line)) {
      if (word === "-") {
        found.add("skipped-ranks");
        continue;
      }
      const rank = word.includes("=")
        ? word.split("=").map((part) => candidateIn(settings, part || word, line))
        : alone[candidateIn(settings, word, line)];
      for (const option of rank) {
        if (seenIn[option] === line) found.add("repeated-candidates");
        seenIn[option] = line;
      }
      ranks.push(rank);
    }
    if (ranks.length === 0) found.add("empty-ballots");
    for (const oddity of found) {
      const earlier = oddities.get(oddity) ?? { line, count: 0 };
      oddities.set(oddity, { line: earlier.line, count: earlier.count + weight });
    }
    return { ranks, weight };
  });
  for (const [code, params] of oddities) notes.push({ code, params });
  return ballots;
}

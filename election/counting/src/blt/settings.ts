import { indicesUpTo } from "../rankings.js";
import { type Line, OWN_SETTING } from "./lines.js";
import { type BltNote, BltRefusal, foundIn } from "./problems.js";

/** What a file says apart from its ballots and names. The functions here fill it in. */
export interface Settings {
  readonly candidates: number;
  /** The words by which the file may name a candidate: its number, and its nickname in Droop's files. */
  readonly optionOf: Map<string, number>;
  readonly withdrawn: Set<number>;
  reopen?: number;
  lot?: number[] | "none";
}

export const settingsFor = (candidates: number): Settings => ({
  candidates,
  optionOf: new Map(indicesUpTo(candidates).map((option) => [String(option + 1), option])),
  withdrawn: new Set(),
});

export function candidateIn({ optionOf, candidates }: Settings, word: string, line: number): number {
  const option = optionOf.get(word) ?? optionOf.get(word.replace(/^0+/, ""));
  if (option !== undefined) return option;
  throw new BltRefusal({ code: "unknown-candidate", params: { ...foundIn(line, word), candidates } });
}

const badSetting = ({ number, text }: Line): BltRefusal =>
  new BltRefusal({ code: "bad-setting", params: foundIn(number, text.trim()) });

function everyCandidateIn(settings: Settings, words: readonly string[], line: Line): number[] {
  const options = words.map((word) => candidateIn(settings, word, line.number));
  if (options.length !== settings.candidates || new Set(options).size < options.length) throw badSetting(line);
  return options;
}

const wordsIn = (text: string): string[] => text.match(/[^\s,;"]+/g) ?? [];

/** Reads a line such as `[tie 3 1 2]`, which the program Droop knows. */
export function readDroopLine(settings: Settings, line: Line, notes: BltNote[]): void {
  const pieces = line.text.split("]");
  if (wordsIn(pieces.pop() ?? "").length > 0) throw badSetting(line);
  for (const piece of pieces) {
    const [name, ...words] = wordsIn(piece.replace(/\[\s*/, "["));
    // Droop excludes the first of its list.
    if (name === "[tie") settings.lot = everyCandidateIn(settings, words, line).reverse();
    else if (name === "[withdrawn")
      for (const word of words) settings.withdrawn.add(candidateIn(settings, word, line.number));
    else if (name === "[nick") {
      if (words.length !== settings.candidates || new Set(words).size < words.length) throw badSetting(line);
      for (const [option, word] of words.entries()) if (!/^\d+$/.test(word)) settings.optionOf.set(word, option);
    } else if (name === "[droop" || name === "[undeclared")
      notes.push({ code: "ignored-setting", params: foundIn(line.number, `${piece.trim()}]`) });
    else throw badSetting(line);
  }
}

/** Reads a comment that `writeBlt` has written. */
export function readOwnSetting(settings: Settings, line: Line): void {
  const [name, ...words] = wordsIn(line.text.replace(OWN_SETTING, ""));
  if (name === "lot") settings.lot = words.join() === "none" ? "none" : everyCandidateIn(settings, words, line);
  else if (name === "reopen" && words.length === 1) settings.reopen = candidateIn(settings, words[0], line.number);
  else throw badSetting(line);
}

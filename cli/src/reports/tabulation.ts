/** The working of a count of rankings, for a terminal. */
import { describe, numberInWords } from "@ostrakon/intl";
import { en, type Problem as Sentence } from "@ostrakon/locales/outcome";
import { explainRounds, explainSchulze, explainSeating, explainWithdrawals, figuresOf } from "@ostrakon/protocol";
import type { RoundsTabulation, SchulzeTabulation } from "@ostrakon/protocol";
import { printable } from "../terminal/printable.js";
import { columnsText } from "./columns.js";

export const paragraphText = (sentences: readonly Sentence[]): string =>
  sentences.map((sentence) => describe(en, sentence)).join(" ");

/** A line for each round, and the exact figures. */
export function roundsLines(tabulation: RoundsTabulation, names: readonly string[]): string[] {
  const { rounds } = tabulation;
  const headings = rounds.map((_, i) => en.round({ round: i + 1 }));
  return [
    ...explainRounds(tabulation, names).map((sentences, i) => `  ${headings[i]}: ${paragraphText(sentences)}`),
    "",
    ...columnsText(headings, [
      ...figuresOf(tabulation).map(({ option, totals }) => ({ cells: totals, name: names[option] })),
      { cells: rounds.map(({ exhausted }) => exhausted), name: `(${en.exhausted})` },
      { cells: rounds.map(({ quota }) => quota), name: `(${en.quota})` },
    ]),
  ];
}

export function pairsLines({ pairs, places }: SchulzeTabulation, names: readonly string[]): string[] {
  const order = places.flat();
  const numbers = order.map((_, place) => `[${place + 1}]`);
  const rows = order.map((i, place) => ({
    cells: order.map((j) => (i === j ? "-" : numberInWords(pairs[i][j]))),
    name: `${numbers[place]} ${names[i]}`,
  }));
  return [`  ${en["pairs-key"]}`, ...columnsText(numbers, rows)];
}

/** Who wins, and why. `names` has one for each option. */
export function tabulationText(tabulation: RoundsTabulation | SchulzeTabulation, names: readonly string[]): string {
  const shown = names.map(printable);
  const withdrawn = explainWithdrawals(tabulation.field.withdrawn.map((j) => shown[j]));
  const decision = paragraphText([...explainSeating(tabulation, shown), ...withdrawn]);
  if (tabulation.elected.length + tabulation.tied.length === 0)
    return paragraphText([{ code: withdrawn.length > 0 ? "no-votes-left" : "no-votes", params: {} }, ...withdrawn]);
  if ("rounds" in tabulation) return [decision, "", ...roundsLines(tabulation, shown)].join("\n");
  return [decision, paragraphText(explainSchulze(tabulation, shown)), "", ...pairsLines(tabulation, shown)].join("\n");
}

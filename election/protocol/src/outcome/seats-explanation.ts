/** Chooses the sentences of the catalogue `outcome` that say who has the seats. */
import type { Problem as Sentence } from "@ostrakon/locales/outcome";
import { openSeatsIn, type Tabulation } from "./tabulation.js";

export const explainWinners = (names: readonly string[]): Sentence[] =>
  names.length > 0 ? [{ code: "winners", params: { names, count: names.length } }] : [];

/** `taken` of the `seats` are won already. */
export function explainTie(names: readonly string[], seats: number, taken: number): Sentence[] {
  if (names.length === 0) return [];
  if (seats === 1) return [{ code: "tied-for-first", params: { names } }];
  return [{ code: taken > 0 ? "tied-for-last-seats" : "tied-for-seats", params: { names, seats: seats - taken } }];
}

export const explainWithdrawals = (names: readonly string[]): Sentence[] =>
  names.length > 0 ? [{ code: "withdrawn", params: { names, count: names.length } }] : [];

/** `names` has one for each option. */
export function explainSeating(tabulation: Tabulation, names: readonly string[]): Sentence[] {
  const { elected, field } = tabulation;
  const { seats, reopen } = field;
  const winners = elected.filter((j) => j !== reopen).map((j) => names[j]);
  const tied = tabulation.tied.map((j) => names[j]);
  const [empty, open] = [elected.length - winners.length, openSeatsIn(tabulation)];
  const sentences = explainWinners(winners);
  if (reopen !== undefined && empty > 0)
    sentences.push({ code: "seats-empty", params: { name: names[reopen], empty, seats } });
  // The options that were level in a round need not be those whose seats depend on it.
  if ("rounds" in tabulation && tied.length > 0) {
    const params = { names: tied, round: tabulation.rounds.length, open: seats - elected.length, seats };
    sentences.push({ code: "tied-in-round", params });
  } else sentences.push(...explainTie(tied, seats, elected.length));
  if (open > 0)
    sentences.push({
      code: "seats-unfilled",
      params: { open, seats, winners: elected.length, hasRounds: "rounds" in tabulation },
    });
  return sentences;
}

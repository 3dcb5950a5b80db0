/** A ranked or score contest's count with all its working, whether it comes from an election or from a file of ballots. */
import { countRounds, orderByMajorityJudgment, orderBySchulze, orderByTotals, pairsOf } from "@ostrakon/counting";
import type { Field, Order, RankedBallot, Rounds, RoundsMethod } from "@ostrakon/counting";
import type { Contest } from "../manifest/manifest.js";
import type { Details } from "../tally/details.js";
import type { Standing } from "./standings.js";

type Table = readonly (readonly number[])[];

export type RoundsTabulation = Rounds & { readonly method: RoundsMethod; readonly field: Field };

export type SchulzeTabulation = Order & {
  readonly method: "schulze";
  readonly field: Field;
  readonly pairs: Table;
  readonly strengths: Table;
};

export type GradesTabulation = Order & {
  readonly method: "majority-judgment";
  readonly field: Field;
  readonly grades: Table;
  readonly medians: readonly number[];
};

type TotalsTabulation = Order & { readonly method: "total"; readonly field: Field };

export type Tabulation = RoundsTabulation | SchulzeTabulation | GradesTabulation | TotalsTabulation;

/** `ranked` says how many ballots rank each option. */
const bySchulze = (field: Field, pairs: Table, ranked: readonly number[]): SchulzeTabulation => ({
  method: "schulze",
  field,
  pairs,
  ...orderBySchulze(field, pairs, ranked),
});

export function tabulateBallots(
  method: RoundsMethod | "schulze",
  field: Field,
  ballots: readonly RankedBallot[],
): RoundsTabulation | SchulzeTabulation {
  if (method !== "schulze") return { method, field, ...countRounds(method, field, ballots) };
  const pairs = pairsOf(field.options, ballots);
  const ranked = pairs.map(() => 0);
  for (const { ranks, weight } of ballots) for (const option of new Set(ranks.flat())) ranked[option] += weight;
  return bySchulze(field, pairs, ranked);
}

/** `totals` are the contest's counts. Gives undefined if the details lack what the method needs. */
export function tabulateResult(
  method: NonNullable<Contest["method"]>,
  field: Field,
  totals: readonly number[],
  { count, pairs, grades }: Details,
): Tabulation | undefined {
  if (method === "total") return { method, field, ...orderByTotals(field, totals) };
  if (method === "schulze") return pairs && bySchulze(field, pairs, totals);
  if (method === "majority-judgment")
    return grades && { method, field, grades, ...orderByMajorityJudgment(field, grades) };
  return count && { method, field, ...count };
}

/** The round, from 0, in which an option's part in the count was settled, or else the last. */
export function finalRoundOf({ rounds, field }: RoundsTabulation, option: number): number {
  // The option that re-opens nominations stays in the count after it has won a seat.
  const settling = rounds.findIndex(
    ({ elected, excluded }) => excluded.includes(option) || (option !== field.reopen && elected.includes(option)),
  );
  return settling < 0 ? rounds.length - 1 : settling;
}

/** Every option once: the winners, the tied, the others from the best on, and the withdrawn. */
export function orderOf(tabulation: Tabulation): number[] {
  const { elected, tied, field } = tabulation;
  const all = [...Array(field.options).keys()];
  const standing = all.filter((option) => !field.withdrawn.includes(option));
  if (!("rounds" in tabulation)) return [...new Set([...elected, ...tied, ...tabulation.places.flat(), ...all])];
  const finals = all.map((option) => finalRoundOf(tabulation, option));
  const votes = all.map((option) => Number(tabulation.rounds.at(finals[option])?.totals[option] ?? 0));
  standing.sort((a, b) => finals[b] - finals[a] || votes[b] - votes[a]);
  return [...new Set([...elected, ...tied, ...standing, ...all])];
}

export function outcomeIn(
  { field, elected, tied }: Pick<Tabulation, "field" | "elected" | "tied">,
  option: number,
): Standing["outcome"] {
  if (field.withdrawn.includes(option)) return "withdrawn";
  return elected.includes(option) ? "won" : tied.includes(option) ? "tied" : "lost";
}

/** The level options among which the lot has chosen. */
export const drawnIn = (tabulation: Tabulation): readonly number[] =>
  "rounds" in tabulation
    ? [...new Set(tabulation.rounds.flatMap(({ tie }) => (tie?.by === "lot" ? tie.options : [])))]
    : tabulation.drawn;

/** How many seats nobody has won or is tied for. */
export const openSeatsIn = ({ field, elected, tied }: Tabulation): number =>
  tied.length > 0 ? 0 : Math.max(0, field.seats - elected.length);

/** The exact votes in each round of the options that are not withdrawn. After its exclusion, an option has an empty text. */
export const figuresOf = (tabulation: RoundsTabulation): { option: number; totals: string[] }[] =>
  orderOf(tabulation)
    .filter((option) => !tabulation.field.withdrawn.includes(option))
    .map((option) => {
      const { rounds } = tabulation;
      const last = finalRoundOf(tabulation, option);
      const isOut = rounds.at(last)?.excluded.includes(option) && !tabulation.elected.includes(option);
      return { option, totals: rounds.map(({ totals }, i) => (isOut && i > last ? "" : totals[option])) };
    });

/** Who wins where the most votes do: in a selection, with or without written names, and on a motion. */
import { COUNTING_METHODS, type Decision, type Place, type Votes } from "@ostrakon/counting";
import type { Option } from "../contests/selection.js";
import type { WriteIns } from "../tally/details.js";

/** A listed option, or a name that voters have written in. */
export type Candidate =
  { readonly option: Option; readonly written?: undefined } | { readonly option?: undefined; readonly written: string };

export type Standing = Candidate & {
  readonly votes: number;
  readonly outcome: Place["outcome"] | "withdrawn";
};

type Entrant = Candidate & { readonly votes: number; readonly isWithdrawn?: boolean };
type Rules = Omit<Votes, "totals"> & { readonly method: keyof typeof COUNTING_METHODS };
type Opened = NonNullable<WriteIns["opened"]>;

export interface Ranking extends Omit<Decision, "places"> {
  readonly standings: readonly Standing[];
}

export function rankByVotes(entrants: readonly Entrant[], { method, ...rules }: Rules): Ranking {
  // No option wins without a vote.
  const totals = entrants.map(({ votes, isWithdrawn }) => (isWithdrawn ? 0 : votes));
  const { places, ...decision } = COUNTING_METHODS[method]({ ...rules, totals });
  const standings = places
    .map(({ option: j, outcome }): Standing => {
      const { isWithdrawn, ...entrant } = entrants[j];
      return { ...entrant, outcome: isWithdrawn ? "withdrawn" : outcome };
    })
    .sort((a, b) => Number(a.outcome === "withdrawn") - Number(b.outcome === "withdrawn"));
  return { ...decision, standings };
}

export const withOutcome = (standings: readonly Standing[], wanted: Standing["outcome"]): Standing[] =>
  standings.filter(({ outcome }) => outcome === wanted);

/** The listed options with the spellings that the office gave them, and then the written candidates. */
export const withMerges = (listed: readonly Entrant[], { candidates }: Opened): Entrant[] => [
  ...listed.map((entrant) => {
    const merged = candidates.find(({ option }) => option === entrant.option?.id);
    return { ...entrant, votes: entrant.votes + (merged?.votes ?? 0) };
  }),
  ...candidates.flatMap(({ name, votes }) => (name === undefined ? [] : { written: name, votes })),
];

/** The listed options, and every spelling as a candidate of its own, void or not. */
export const withBareSpellings = (listed: readonly Entrant[], opened: Opened): Entrant[] => [
  ...listed,
  ...[...opened.candidates.flatMap(({ spellings }) => spellings), ...opened.void].map(({ text, votes }) => ({
    written: text,
    votes,
  })),
];

/**
 * Whether the same candidates win and tie. A written one must keep its name but for the case, since an office that gave
 * the winning spelling another name would choose the winner.
 */
export function isSameDecision(a: Ranking, b: Ranking): boolean {
  const keysOf = ({ standings }: Ranking): string =>
    [...withOutcome(standings, "won"), ...withOutcome(standings, "tied")]
      .map(({ option, written, outcome }) => JSON.stringify([outcome, option?.id, written?.toLowerCase()]))
      .sort()
      .join();
  return keysOf(a) === keysOf(b);
}

/** Settles a tie for the last seats. `luckiest` has every option. */
export function drawLots(ranking: Ranking, seats: number, luckiest: readonly Option[]): Ranking & { drawn: Option[] } {
  const { standings } = ranking;
  const [won, tied] = [withOutcome(standings, "won"), withOutcome(standings, "tied")];
  const settled = luckiest
    .flatMap((option) => tied.filter((standing) => standing.option === option))
    .map((standing, i): Standing => ({ ...standing, outcome: won.length + i < seats ? "won" : "lost" }));
  return {
    ...ranking,
    standings: [...won, ...settled, ...standings.slice(won.length + tied.length)],
    drawn: tied.flatMap(({ option }) => option ?? []),
  };
}

/** How many written candidates that win nothing are shown. There may be thousands. */
const SHOWN_LOSING_NAMES = 10;

/** The standings to show, and the written candidates that are only counted. */
export function leadingOf(standings: readonly Standing[]): { shown: Standing[]; further: Standing[] } {
  const further = standings.filter(({ option, outcome }) => !option && outcome === "lost").slice(SHOWN_LOSING_NAMES);
  return { shown: standings.filter((standing) => !further.includes(standing)), further };
}

/** What the methods for rankings and grades take and give. An option is its index on the ballot. */

export interface Field {
  /** How many options the ballot has. */
  readonly options: number;
  readonly seats: number;
  /** They cannot win, and rankings pass over them. */
  readonly withdrawn: readonly number[];
  /** "Re-open nominations" or "None of the above". Each seat that it wins stays empty, and it can win several. */
  readonly reopen?: number;
  /** Every option, the luckiest first. Without it, a tie that the method's own rules do not settle is reported. */
  readonly lot?: readonly number[];
}

export interface RankedBallot {
  /** The options of each rank, the most preferred first. Those that are left out come equally last. */
  readonly ranks: readonly (readonly number[])[];
  /** How many such ballots there are. */
  readonly weight: number;
}

export interface Seating {
  /** In the order in which they won. `reopen` comes once for each of its seats. */
  readonly elected: readonly number[];
  /** The options that win a seat or not, depending on how a tie is settled. */
  readonly tied: readonly number[];
}

/** The outcome of a method that puts all options in order. */
export interface Order extends Seating {
  /** The options that are not withdrawn, the best first. Those that the method leaves level share a place. */
  readonly places: readonly (readonly number[])[];
  /** The level options among which the lot has decided a seat. */
  readonly drawn: readonly number[];
}

/** Level options, of which a round had to pick some for exclusion or for the next transfer. */
export interface Tie {
  readonly options: readonly number[];
  /** With `no-effect`, every pick gives the same winners. With `unsettled`, the rounds end here. */
  readonly by: "earlier-round" | "lot" | "no-effect" | "unsettled";
}

/** The votes at one stage of a count, and what follows from them. Votes are decimals, with the method's own precision. */
export interface Round {
  /** For each option. */
  readonly totals: readonly string[];
  /** The votes that no option holds: of ballots with no further choice, and what rounding has lost. */
  readonly exhausted: string;
  /** The votes that win a seat in this round. */
  readonly quota: string;
  /** The options that have reached the quota with these totals. */
  readonly elected: readonly number[];
  /** The options that win without the quota, since no more are left than there are seats. */
  readonly remaining: readonly number[];
  /** The options that leave the count now. The next round has their votes passed on. */
  readonly excluded: readonly number[];
  /** The options whose surplus the next round has passed on. */
  readonly surplus: readonly number[];
  readonly tie?: Tie;
}

export interface Rounds extends Seating {
  /** How many ballots rank an option that is not withdrawn. Without any, there is no round and no winner. */
  readonly valid: number;
  readonly rounds: readonly Round[];
}

export type RoundsMethod = "irv" | "stv" | "meek";

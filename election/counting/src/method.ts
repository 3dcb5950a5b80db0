/** A contest's votes. Every number of votes is a sum of weights. */
export interface Votes {
  /** For each option that can win, in the ballot's order. */
  readonly totals: readonly number[];
  readonly seats: number;
  /** The fewest votes with which an option wins, and at least 1. */
  readonly needed: number;
  /** False if nothing may be decided, because the turnout was too low or nobody voted. */
  readonly isDecisive: boolean;
}

export interface Place {
  /** The option's index in `totals`. */
  readonly option: number;
  /** `tied`: level with others for fewer seats than would hold them all. */
  readonly outcome: "won" | "tied" | "lost";
}

export interface Decision {
  /** `accepted`, `rejected` and `tied` are for a motion. `ranked` leaves the rest to the places. */
  readonly verdict: "accepted" | "rejected" | "tied" | "ranked";
  /** In the order in which they are shown. */
  readonly places: readonly Place[];
  /** The seats that nobody has won or is tied for. */
  readonly openSeats: number;
}

/** A way to get from votes to winners. It reports a tie, and never settles one. */
export type CountingMethod = (votes: Votes) => Decision;

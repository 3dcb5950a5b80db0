import type { RankedBallot } from "../seats.js";

/** A BLT file. An option is its index in `names`, which is one less than its number in the file. */
export interface Blt {
  readonly title: string;
  readonly names: readonly string[];
  readonly seats: number;
  readonly withdrawn: readonly number[];
  readonly ballots: readonly RankedBallot[];
  /** As in `Field`. Other programs take the option for an ordinary one. */
  readonly reopen?: number;
  /** As in `Field`. */
  readonly lot?: readonly number[];
}

import type { Engine } from "@ostrakon/crypto-lib";
import type { Checkers } from "../checkers/checkers.js";
import type { Election } from "../election.js";
import type { CountedBallot } from "./counted-ballot.js";

/** Where an entry stands in the chain. */
export interface EntryRef {
  readonly position: number;
  readonly hash: string;
}

export type BallotsReader<T> = (
  checkers: Checkers,
  election: Election,
  ballots: AsyncIterable<CountedBallot>,
) => Promise<T>;

/** What a message's proofs are checked with. */
export interface ProofContext {
  readonly engine: Engine;
  readonly checkers: Checkers;
  /** What `read` makes of the closed board's ballots. It runs once for a board. */
  fromBallots<T>(read: BallotsReader<T>): Promise<T>;
}

/** A message that fits the state. It may go on the board once its proofs hold. */
export interface Step {
  /** The costly checks, which refuse by throwing. A ballot's do not read the state, so they can run beside others. */
  verify?(tools: ProofContext): Promise<void>;
  /** What `verify` takes from the state, where a later entry can change that. Its verdict holds only while this stays. */
  readonly premise?: string;
  apply(entry: EntryRef): void;
}

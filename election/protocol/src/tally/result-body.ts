/** What the box publishes once the guardians have decrypted. */
import type { Choices, Counts } from "../choices.js";
import type { Withheld } from "../secrecy/shapes.js";
import type { ProofJson } from "../values.js";
import type { Details, DetailsByContest } from "./details.js";

/** The body of a `result`. */
export interface Result {
  readonly counts: Counts;
  /** The contests that have no counts, and why. */
  readonly withheld?: Withheld;
  /** For each yes-no contest that gives only its outcome. */
  readonly accepted?: Readonly<Record<string, boolean>>;
  /** If ballots were shuffled: how many rows were no valid vote. */
  readonly invalid?: number;
  /** For the contests that their counts alone do not decide. */
  readonly details?: DetailsByContest;
  /** If a contest that is not withheld settles its ties by lot. */
  readonly lot?: string;
  /** In format 1, if sums were decrypted: the guardians' joint proof for each sum. */
  readonly proofs?: readonly ProofJson[];
}

/** One contest's share of a result. */
export interface ContestCount {
  /** For each option. */
  readonly votes: readonly number[];
  readonly details?: Details;
  readonly invalid?: number;
}

/** What the box publishes on the way to a result: which write-ins are to be opened, and then what they say. */
export interface Interim {
  readonly kind: "write-ins" | "spellings";
  readonly body: object;
}

/** A shuffled row: a voter's answer to one contest, or in format 1 a voter's whole ballot. */
export interface DecryptedBallot {
  readonly contest?: string;
  /** In format 1, the voter group. */
  readonly group?: string;
  /** The decrypted group elements, in hex. */
  readonly plaintexts: readonly string[];
  /** Undefined if the plaintexts are no valid vote. */
  readonly choices: Choices | undefined;
}

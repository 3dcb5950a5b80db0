import type { JsonLimits } from "@ostrakon/crypto-lib/json-limits";
import type { Ballot } from "../ballot.js";
import type { CountedBallot } from "../board/counted-ballot.js";
import type { Receipt } from "../board/entry.js";
import type { Election, Setup } from "../election.js";
import type { Message } from "../message.js";
import type { SheetKeys } from "../schemes/return-codes/sheet.js";

/** What somebody has sent to the box. */
export interface Posted {
  readonly text: string;
  readonly limits: JsonLimits;
  /** When it came. */
  readonly time: string;
}

/** A well-formed ballot that its voter has signed. */
export interface SignedBallot {
  /** The body's `content` is null here. The rules do not read it, and it would be costly to copy between threads. */
  readonly message: Message<Ballot>;
  /** The whole body, in canonical JSON. */
  readonly bodyJson: string;
  readonly digest: string;
  /** A time at which the voter's key was found valid. */
  readonly validAt: string | undefined;
  /** The voter group for which its proofs and its tracker were found right, if they were checked at once. */
  readonly provenFor?: string;
}

/** What seems to be the first ballot of this voter. */
export interface FirstBallot extends Posted {
  readonly credential: string;
  readonly group: string;
}

export interface BallotToVerify {
  readonly bodyJson: string;
  readonly voter: { readonly group: string; readonly sheet?: SheetKeys };
}

/**
 * The work on ballots that needs no state of a board, which is nearly all of it. Only plain data goes in and out beside
 * the election, so that other threads can do it.
 */
export interface Checks {
  /** Undefined for anything but a well-formed ballot. Refuses one that its voter has not signed. */
  readPosted(setup: Setup, posted: Posted): Promise<SignedBallot | undefined>;
  /**
   * `readPosted`, which also tries the proofs if that voter has signed the ballot. That saves a second trip to another
   * thread. A ballot whose proofs fail comes back without `provenFor`, since the rules must refuse it first.
   */
  readFirstBallot(election: Election, ballot: FirstBallot): Promise<SignedBallot | undefined>;
  /** Undefined for any line but a well-formed ballot that both its voter and the box have signed. */
  readBallotEntry(setup: Setup, line: string): Promise<{ ballot: SignedBallot; receipt: Receipt } | undefined>;
  /** Refuses a ballot whose proofs or tracker are wrong. */
  verifyProofs(election: Election, ballot: BallotToVerify): Promise<void>;
  /** The encoded alpha and beta of each option's sum, in the manifest's order. An option that no ballot has gets none. */
  addUp(election: Election, ballots: readonly CountedBallot[]): Promise<(string[] | undefined)[]>;
}

export interface Checkers extends Checks {
  /** How many threads share the work. */
  readonly threads: number;
}

import type { ProofContext, Step } from "../board/step.js";
import type { Choices, Counts } from "../choices.js";
import type { MessageKind } from "../message.js";
import type { Withheld } from "../secrecy/shapes.js";
import type { ProofJson } from "../values.js";
import type { Details, DetailsByContest } from "./details.js";
import type { WriteInCount } from "./write-in-count.js";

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

/** Takes a closed board from the ballots that count to the result. It keeps what the guardians have sent so far. */
export interface Tally {
  /** The only guardians who take part, where the office names them. */
  readonly quorum?: readonly number[];
  readonly writeIns?: WriteInCount;
  /** Applies the rule for a guardian's message. */
  examine(kind: MessageKind, body: unknown, time: string): Step;
  /** The guardians who can take the count further now. It is finished when there is none. */
  awaited(): number[];
  /** The guardians who have decrypted every row, where any may. */
  decrypters?(): number[];
  /** What comes before the result, when nobody is awaited. */
  interim?(tools: ProofContext): Promise<Interim | undefined>;
  /** The result of a finished count. It takes no secret, so the box and the verifier both work it out. */
  result(tools: ProofContext): Promise<Result>;
  /** The rows of a finished count, if its ballots were shuffled. */
  ballots?(tools: ProofContext): AsyncIterable<DecryptedBallot>;
}

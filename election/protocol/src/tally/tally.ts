import type { ProofContext, Step } from "../board/step.js";
import type { Choices, Counts } from "../choices.js";
import type { MessageKind } from "../message.js";
import type { ProofJson } from "../values.js";
import type { Round } from "./round.js";

/** The body of a `result`. */
export interface Result {
  readonly counts: Counts;
  /** Of sums: for each, the guardians' joint proof of its decryption. */
  readonly proofs?: readonly ProofJson[];
  /** Of shuffled ballots: how many were no valid vote. */
  readonly invalid?: number;
}

export interface DecryptedBallot {
  /** The voter group. */
  readonly group: string;
  /** In hex. */
  readonly plaintexts: readonly string[];
  /** Undefined if the plaintexts are no valid vote. */
  readonly choices: Choices | undefined;
}

/** One round's way from the ballots that count to the result. It keeps what the quorum has sent so far. */
export interface Tally {
  readonly round: Round;
  /** The rule for a guardian's message, which is of one of its kind's `messageKinds`. */
  examine(kind: MessageKind, body: unknown): Step;
  /** The members of the quorum whose turn it is. The round is finished when there is none. */
  awaited(): number[];
  /** The result of a finished round. It takes no secret, so the box and the verifier both work it out. */
  result(tools: ProofContext): Promise<Result>;
  /** The ballots of a finished round, if this tally opens them. */
  ballots?(): AsyncIterable<DecryptedBallot>;
}

export interface TallyKind {
  /** What guardians send in a round. */
  readonly messageKinds: readonly string[];
  new (round: Round): Tally;
}

import type { ProofContext, Step } from "../board/step.js";
import type { Choices, Counts } from "../choices.js";
import type { MessageKind } from "../message.js";
import type { ProofJson } from "../values.js";
import type { Round } from "./round.js";

/** The body of a `result`. */
export interface Result {
  readonly counts: Counts;
  /** If sums were decrypted: the guardians' joint proof for each sum. */
  readonly proofs?: readonly ProofJson[];
  /** If ballots were shuffled: how many of them were no valid vote. */
  readonly invalid?: number;
}

export interface DecryptedBallot {
  /** The voter group. */
  readonly group: string;
  /** The decrypted group elements, in hex. */
  readonly plaintexts: readonly string[];
  /** Undefined if the plaintexts are no valid vote. */
  readonly choices: Choices | undefined;
}

/** Takes one round from the ballots that count to the result. It keeps what the quorum has sent so far. */
export interface Tally {
  readonly round: Round;
  /** Applies the rule for a guardian's message. `kind` is one of the tally's `messageKinds`. */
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

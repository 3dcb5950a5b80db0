import type { ProofContext, Step } from "../board/step.js";
import type { MessageKind } from "../message.js";
import type { DecryptedBallot, Interim, Result } from "./result-body.js";
import type { WriteInCount } from "./write-in-count.js";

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

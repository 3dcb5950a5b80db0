import type { Element } from "../../../election.js";
import type { Round } from "../round.js";

/** One guardian's part for one sum: M = alpha^share, and the commitments a = g^u and b = alpha^u. */
export interface PartialDecryption {
  readonly M: Element;
  readonly a: Element;
  readonly b: Element;
}

/** What the quorum has sent so far: by guardian, and then by sum. */
export interface SumsRound extends Round {
  readonly commitments: Map<number, readonly string[]>;
  readonly partials: Map<number, readonly PartialDecryption[]>;
  readonly responses: Map<number, readonly bigint[]>;
}

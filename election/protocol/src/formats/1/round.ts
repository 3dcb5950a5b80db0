import type { GuardianKey } from "../../ceremony/keys.js";
import type { Election } from "../../election.js";
import { demand } from "../../refusal.js";

/** One quorum's attempt at decrypting a closed board. Nothing here changes after the office has begun it. */
export interface Round {
  /** The hash of the entry that began it. */
  readonly id: string;
  readonly quorum: readonly number[];
  readonly election: Election;
  /** Every guardian's key, in the order of their numbers. */
  readonly guardianKeys: readonly GuardianKey[];
  /** How many ballots count in each voter group that has any, in the manifest's order. */
  readonly ballots: readonly { readonly group: string; readonly size: number }[];
  /** The total weight of the ballots that count. */
  readonly castWeight: number;
}

/** Refuses a message that names another round, or comes from a guardian outside its quorum. */
export function demandInRound({ id, quorum }: Round, { guardian, round }: { guardian: number; round: string }): void {
  demand(round === id, "out-of-turn", `Guardian ${guardian}'s message is not for the current round.`);
  demand(quorum.includes(guardian), "out-of-turn", `Guardian ${guardian} is not in this round's quorum.`);
}

/**
 * A guardian signs its message's basis, which is a digest of the messages that it builds on. Otherwise a box could show
 * it one thing and publish another, and the honest guardian would be blamed for a proof that fails.
 */
export function demandBasis({ guardian, basis }: { guardian: number; basis?: string }, actual: string): void {
  demand(basis === actual, "broken-chain", `Guardian ${guardian} was shown another board than this one.`);
}

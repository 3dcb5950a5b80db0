/** What a key holder is asked in a round of format 1. */
import type { SharesRequest } from "../requests.js";

interface QuorumRequest extends SharesRequest {
  /** The hash of the entry that began the round. */
  readonly round: string;
  readonly quorum: readonly number[];
}

export interface SumsRequest extends QuorumRequest {
  readonly kind: "commitment" | "reveal" | "response";
  readonly sums: readonly {
    readonly label: readonly [number, number];
    readonly alpha: string;
    readonly beta: string;
  }[];
  /** What the quorum has sent so far, in the quorum's order and then by sum. */
  readonly commitments: readonly (readonly string[])[];
  readonly partials: readonly (readonly { readonly M: string; readonly a: string; readonly b: string }[])[];
}

export interface ShuffleRequest {
  readonly kind: "shuffle";
  readonly round: string;
  /** The digest of the message that this one builds on. */
  readonly basis: string;
  /** The voter group whose ballots these are. */
  readonly group: string;
  readonly ciphertexts: readonly (readonly string[])[];
}

/** Asks for one batch of the shuffled ballots, which begins at row `from` of `total`. */
export interface DecryptionRequest extends QuorumRequest {
  readonly kind: "decryption";
  readonly basis: string;
  readonly from: number;
  readonly total: number;
  readonly alphas: readonly string[];
}

export type RoundRequest = SumsRequest | ShuffleRequest | DecryptionRequest;

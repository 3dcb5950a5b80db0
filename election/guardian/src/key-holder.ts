/**
 * The port between a guardian's auditor and its key holder. Requests and answers are plain JSON, with elements and
 * exponents in hex, so the holder can be another device. Guardians are numbered from 1.
 */
import type { Manifest, Message } from "@ostrakon/protocol";

/** What is public about a guardian's key. */
export interface GuardianProfile {
  readonly name: string;
  /** The public signing key. */
  readonly key: string;
  /** The id of the one election that the key serves. */
  readonly election: string;
  /** The hash HB of that election's manifest. */
  readonly manifestHash: string;
}

/** The parts of an audited board that a key holder's promises are about. */
export interface BoardSummary {
  readonly manifest: Manifest;
  /** The guardians' signing keys and names. Both are empty until the guardians are appointed. */
  readonly guardians: readonly string[];
  readonly names: readonly string[];
  /** Each guardian's part of the election's key, once all of them are on the board. */
  readonly keys?: readonly { readonly commitments: readonly (readonly string[])[]; readonly kappa: string }[];
  /** The hash of the closing entry. */
  readonly closedBoard?: string;
}

export interface SharesRequest {
  /** The encrypted shares that each guardian sent to this one, with null in this guardian's own place. */
  readonly shares: readonly ({ readonly alpha: string; readonly masked: string } | null)[];
}

interface RoundRequest extends SharesRequest {
  /** The hash of the entry that began the round. */
  readonly round: string;
  readonly quorum: readonly number[];
}

export interface SumsRequest extends RoundRequest {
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
export interface DecryptionRequest extends RoundRequest {
  readonly kind: "decryption";
  readonly basis: string;
  readonly from: number;
  readonly total: number;
  readonly alphas: readonly string[];
}

/** Asks for the guardian's message of one kind. */
export type KeyRequest =
  | { readonly kind: "guardian-key" }
  | { readonly kind: "guardian-shares" }
  | ({ readonly kind: "guardian-confirmation" } & SharesRequest)
  | { readonly kind: "attestation"; readonly turnout: number }
  | SumsRequest
  | ShuffleRequest
  | DecryptionRequest;

/** What a key holder has promised. A promise is never taken back. */
export interface Promises {
  /** A digest of the one election, and the one list of guardians, that the key deals for. */
  readonly election?: string;
  /** A digest of the one set of guardians' keys that it sends shares to. */
  readonly ceremony?: string;
  /** The hash of the one closed board that it signs and decrypts. */
  readonly closedBoard?: string;
}

/**
 * Holds one guardian's secrets. It cannot check a board, so it relies on its auditor for what the board says. But it
 * keeps its promises whatever it is shown: a method that is given a board which breaks one rejects with a
 * `FailedCheckError`. A new promise is stored before the method resolves.
 */
export interface KeyHolder {
  readonly profile: GuardianProfile;
  readPromises(): Promise<Promises>;
  /** Promises to serve only this board's guardians and keys, as far as it has them yet. */
  follow(board: BoardSummary): Promise<void>;
  /** The guardian has agreed to this closed board. Until then, the holder signs nothing about it. */
  approve(board: BoardSummary): Promise<void>;
  /** The signed messages, to be sent in order. Only a shuffle has more than one. */
  answer(
    board: BoardSummary,
    request: KeyRequest,
    onProgress?: (done: number, total: number) => void,
  ): Promise<Message[]>;
}

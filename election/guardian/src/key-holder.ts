/**
 * The port between a guardian's auditor and its key holder. Requests and answers are plain JSON, with elements and
 * exponents in hex, so the holder can be another device. Guardians are numbered from 1.
 */
import type { Manifest, Message } from "@ostrakon/protocol";
import type { RoundRequest } from "./format-1/round-requests.js";
import type { CeremonyRequest, CountRequest } from "./requests.js";

/** What is public about a guardian's key. */
export interface GuardianProfile {
  readonly name: string;
  /** The public signing key. */
  readonly key: string;
  /** The id of the election that the holder is opened for. */
  readonly election: string;
  /** The hash HT of the one team that the key serves. In format 1 it is that of the one election's manifest. */
  readonly teamHash: string;
}

/** The parts of an audited board that a key holder's promises are about. */
export interface BoardSummary {
  readonly manifest: Manifest;
  /** The guardians' signing keys and names. Both are empty until the guardians are appointed. */
  readonly guardians: readonly string[];
  readonly names: readonly string[];
  /** Each guardian's part of the election's key, once all of them are on the board. */
  readonly keys?: readonly { readonly commitments: readonly (readonly string[])[]; readonly kappa: string }[];
  /** The board has the shares that this guardian has dealt. */
  readonly hasDealt: boolean;
  readonly closedBoard?: string;
  readonly isCancelled: boolean;
}

/** Asks for the guardian's message of one kind. */
export type KeyRequest = CeremonyRequest | CountRequest | RoundRequest;

/** What a key holder has promised. A promise is never taken back. */
export interface Promises {
  /** A digest of the one team, and the one list of guardians, that the key deals for. */
  readonly election?: string;
  /** A digest of the one set of guardians' keys that it sends shares to. */
  readonly ceremony?: string;
  /** The hash of the one closed board of this election that it signs and decrypts. */
  readonly closedBoard?: string;
  /** It has seen this election cancelled, and so takes no closed board of it. */
  readonly isCancelled?: boolean;
  /** These notes began after the key file was made, or another device has dealt for it. So the key may have promised more elsewhere. */
  readonly isIncomplete?: boolean;
}

/**
 * Holds one guardian's secrets. It cannot check a board, so it relies on its auditor for what the board says. But it
 * keeps its promises whatever it is shown: a method that is given a board which breaks one rejects with a
 * `FailedCheckError`. A new promise is stored before the method resolves.
 */
export interface KeyHolder {
  readonly profile: GuardianProfile;
  readPromises(): Promise<Promises>;
  /** Makes the promises that follow from the board: its guardians and keys once they are fixed, and its cancellation. */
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

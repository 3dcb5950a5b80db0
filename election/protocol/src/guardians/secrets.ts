import type { Context, ExpOptions } from "@ostrakon/crypto-lib";
import type { Board } from "../board/board.js";
import type { MessageKind } from "../message.js";
import { demand } from "../refusal.js";
import type { SigningKey } from "../signatures.js";
import { readScalar } from "../values.js";

/** All that a guardian keeps between steps, as plain JSON. Numbers are in hex. */
export interface GuardianSecrets {
  readonly key: SigningKey;
  /** A digest of the one election, and the one list of its guardians, that these secrets serve. */
  readonly election?: string;
  /** The hash of the one set of guardians' keys that this guardian will send shares to. */
  readonly ceremony?: string;
  /** During the ceremony: a polynomial for each of the election's keys, and the secret of kappa. */
  readonly dealing?: { readonly polynomials: readonly (readonly string[])[]; readonly zeta: string };
  /** After it: a share of each key. */
  readonly shares?: readonly string[];
  /** The one closed board that this guardian will ever decrypt. */
  readonly closedBoard?: string;
  readonly round?: {
    readonly id: string;
    readonly nonces: readonly string[];
    /** The digest of the quorum's commitments, from the moment that the nonces' powers were revealed. */
    readonly commitments?: string;
  };
}

/** A guardian about to act on a board that it has checked itself. */
export interface Sitting {
  readonly context: Context;
  readonly board: Board;
  readonly guardian: number;
  readonly secrets: GuardianSecrets;
  /** Hears of long work. */
  readonly onProgress?: ExpOptions["onProgress"];
}

/** The guardian's share of each key. */
export function sharesOf({ board, secrets: { shares } }: Sitting): bigint[] {
  demand(shares, "mismatch", "These secrets are from before the end of the key ceremony, and hold no share.");
  return shares.map((share) => readScalar(board.state.setup.group, share));
}

/** What a guardian will say, without its number, and the secrets that it must have stored first. */
export interface Move {
  readonly kind: MessageKind;
  /** Several, where one message would be too large. */
  readonly bodies: readonly object[];
  readonly secrets: GuardianSecrets;
}

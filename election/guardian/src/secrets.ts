import type { Context, ExpOptions } from "@ostrakon/crypto-lib";
import { readScalar, Refusal, type Board, type MessageKind, type SigningKey } from "@ostrakon/protocol";

/** What a guardian has promised, and its nonces, as plain JSON. Numbers are in hex. */
export interface Promises {
  /** A digest of the one election, and the one list of its guardians, that these secrets serve. */
  readonly election?: string;
  /** The hash of the one set of guardians' keys that this guardian will send shares to. */
  readonly ceremony?: string;
  /** The one closed board that this guardian will ever decrypt. */
  readonly closedBoard?: string;
  readonly round?: {
    readonly id: string;
    readonly nonces: readonly string[];
    /** The digest of the quorum's commitments, from the moment that the nonces' powers were revealed. */
    readonly commitments?: string;
  };
}

/** All that a guardian holds between steps. */
export interface GuardianSecrets extends Promises {
  readonly key: SigningKey;
  /** Its share of each key, once worked out from the board. */
  readonly shares?: readonly string[];
}

/** The guardian cannot finish this round, though it can take part in the next. */
export class LostNonces extends Refusal {
  constructor() {
    super("mismatch", "This guardian no longer has its nonces. The office must begin a new round.");
  }
}

/** A guardian about to act on a board that it has checked itself. */
export interface GuardianSession {
  readonly context: Context;
  readonly board: Board;
  readonly guardian: number;
  readonly secrets: GuardianSecrets;
  /** Hears of long work. */
  readonly onProgress?: ExpOptions["onProgress"];
}

/** The guardian's share of each key. */
export function sharesOf({ board, secrets: { shares } }: GuardianSession): bigint[] {
  if (!shares) throw new Error("The shares have not been worked out.");
  return shares.map((share) => readScalar(board.state.setup.group, share));
}

/** What a guardian will say, without its number, and the secrets that it must have stored first. */
export interface Move {
  readonly kind: MessageKind;
  /** Several, where one message would be too large. */
  readonly bodies: readonly object[];
  readonly secrets: GuardianSecrets;
}

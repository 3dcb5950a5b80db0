import type { Context, Engine, ExpOptions } from "@ostrakon/crypto-lib";
import type { Election } from "../election.js";
import type { Contest } from "../manifest/manifest.js";
import type { VoterKey } from "../signatures.js";
import type { SheetKeys } from "./return-codes/sheet.js";

/** What a ballot is made for. Every proof on it covers `HI`, and so the election and the voter. */
export interface BallotFrame {
  readonly election: Election;
  readonly contests: readonly Contest[];
  readonly HI: Uint8Array;
}

/** For each of the frame's contests, the answer as its kind encodes it. A plain contest has 1 or 0 for each option. */
export type Marks = readonly (readonly number[])[];

export const BALLOT_NONCE_BYTES = 32;

export interface Preparation {
  /** Where the scheme has `encryptAgain`: all randomness in the ciphertexts follows from this, so it gives the vote away. */
  readonly ballotNonce?: Uint8Array;
  /** Gets ahead on powers that depend on a choice, while the voter is still choosing. Always local. */
  choose?(marks: Marks): Promise<void>;
  /** Called once at most. The content is JSON, and the tracker a hash of its ciphertexts. */
  seal(marks: Marks): Promise<{ content: unknown; tracker: string; annex?: object }>;
}

export type PrepareOptions = Pick<ExpOptions, "signal" | "onProgress">;

/** What differs between kinds of ballot. Credentials, ceremony, board, booth and verifier are shared. */
export interface Scheme {
  /** Whether sealing also gives an annex, which goes to the code service and not onto the board. */
  readonly hasAnnex?: true;
  /** Every exponentiation that needs no choice. The only step that may outsource. */
  prepare(context: Context, frame: BallotFrame, options: PrepareOptions, voter: VoterKey): Promise<Preparation>;
  /** The tracker of the ballot with this nonce and these marks. Always local. Without it, no ballot can be challenged. */
  readonly encryptAgain?: (
    engine: Engine,
    frame: BallotFrame,
    ballotNonce: Uint8Array,
    marks: Marks,
  ) => Promise<string>;
  /** The ballot's tracker. Refuses content that is not a well-formed ballot for this frame and this voter's sheet. */
  verifyBallot(engine: Engine, frame: BallotFrame, content: unknown, sheet?: SheetKeys): Promise<string>;
}

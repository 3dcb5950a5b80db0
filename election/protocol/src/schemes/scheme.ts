import type { Context, Engine, ExpOptions } from "@ostrakon/crypto-lib";
import type { Counts } from "../choices.js";
import type { Election, Element } from "../election.js";
import type { Contest, Manifest } from "../manifest.js";

/** What a ballot is made for. Every proof on it covers `HI`, and so the election and the voter. */
export interface BallotFrame {
  readonly election: Election;
  readonly contests: readonly Contest[];
  readonly HI: Uint8Array;
}

/** For each of the frame's contests, 1 or 0 for each option. */
export type Marks = readonly (readonly number[])[];

export interface Preparation {
  /** Gets ahead on powers that depend on a choice, while the voter is still choosing. Always local. */
  choose?(marks: Marks): Promise<void>;
  /** Called once at most. The content is JSON, and the tracker a hash of its ciphertexts. */
  seal(marks: Marks): Promise<{ content: unknown; tracker: string }>;
}

/** A voter's last ballot, which has been verified. */
export interface CountedBallot {
  readonly contests: readonly Contest[];
  readonly content: unknown;
  readonly weight: number;
}

/** A ciphertext that the guardians decrypt to beta / alpha^s, where s is the secret of key number `key`. */
export interface Target {
  /** Its place in the decryption proofs' hashes. */
  readonly label: readonly [number, number];
  readonly key: number;
  readonly alpha: Element;
  readonly beta: Element;
}

export type PrepareOptions = Pick<ExpOptions, "signal" | "onProgress">;

/** What differs between kinds of ballot. Credentials, ceremony, board, decryption and verifier are shared. */
export interface Scheme {
  /** Whether a later ballot may replace a voter's earlier one. */
  readonly revoting: boolean;
  /** One for each key that the guardians share, each independently of the others. */
  keyLabels(manifest: Manifest): readonly string[];
  /** Every exponentiation that needs no choice. The only step that may outsource. */
  prepare(context: Context, frame: BallotFrame, options: PrepareOptions): Promise<Preparation>;
  /** The ballot's tracker. Refuses content that is not a well-formed ballot for this frame. */
  verifyBallot(engine: Engine, frame: BallotFrame, content: unknown): Promise<string>;
  /** What is to be decrypted, from the ballots that count. */
  targets(engine: Engine, election: Election, ballots: AsyncIterable<CountedBallot>): Promise<Target[]>;
  /** The result, from the targets' plaintexts and the counted ballots' total weight. */
  count(election: Election, plaintexts: readonly Element[], weight: number): Promise<Counts>;
}
